from collections.abc import Iterable
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core
from ._hill import Hill, as_hill, as_native
from ._warrior import Warrior, listed, wrapped

_MAX_OPPONENTS = 100_000


def scores(
    population: Iterable[Warrior],
    opponents: Iterable[Warrior] | None = None,
    hill: Hill | str | None = None,
    *,
    rounds: SupportsIndex | None = None,
    sample: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    every_placement: bool = False,
    by_opponent: bool = False,
    threads: SupportsIndex | None = None,
) -> NDArray[np.float64]:
    """Each warrior's points per 100 rounds against the opponents, as `corelab bench` gives them.

    By default the hill is the population's, the opponents are the bundled ones, and each is met for 200 rounds, or at
    every placement on a hill that has no more. All warriors meet the same placements. Another `sample` draws others,
    and a `seed` takes those of pMARS. `every_placement` leaves no luck in the score. `by_opponent` gives a row for each
    warrior and a column for each opponent. The results are the same with any number of `threads`.
    """
    entered = listed("population", population)
    rivals = None if opponents is None else listed("opponents", opponents, _MAX_OPPONENTS + 1)
    if rivals and len(rivals) > _MAX_OPPONENTS:
        raise ValueError(f"a score takes at most {_MAX_OPPONENTS:,} opponents")
    if sample is not None and seed is not None:
        raise ValueError("sample and seed each decide the placements, so give one or the other")
    if not entered:
        return np.empty((0, len(bundled(hill or "94") if rivals is None else rivals)) if by_opponent else 0)
    table, columns = _core.scores(
        [warrior._native for warrior in entered],
        None if rivals is None else [warrior._native for warrior in rivals],
        as_native(None if hill is None else as_hill(hill)),
        _checks.rounds(rounds, every_placement, usual=None),
        bool(every_placement),
        _checks.seed(seed),
        _checks.seed(sample, "sample"),
        bool(by_opponent),
        _checks.threads(threads),
    )
    points = np.frombuffer(table, np.float64)
    return points.reshape(len(entered), columns) if by_opponent else points


def bundled(hill: Hill | str = "94") -> list[Warrior]:
    """The opponents that `corelab bench` plays on this hill: those that fit there, with constants that suit it."""
    named = as_hill(hill)
    return [wrapped(native, named) for native in _core.bundled(named._native)]
