import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, SupportsFloat, SupportsIndex

from . import _checks, _core
from ._hill import Hill, as_hill, as_native
from ._warrior import Warrior, assemble, listed

_A_YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class Evolved:
    """What `corelab evolve --json` gives."""

    warrior: Warrior
    file: Path
    score: float
    interval: tuple[float, float]
    judges_were_unseen: bool
    """The score is against opponents that the run never met."""
    history: list[tuple[float, float]]
    """The seconds that the run had taken, and the score of its best warrior then."""


def evolve(
    output: str | os.PathLike[str],
    opponents: Iterable[Warrior] | None = None,
    hill: Hill | str | None = None,
    *,
    time_limit: SupportsFloat = 20,
    start: Iterable[Warrior] | None = None,
    from_nothing: bool = False,
    objective: Literal["points", "wins", "worst"] = "points",
    sample: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    on_score: Callable[[float, float], object] | None = None,
) -> Evolved:
    """Breeds a warrior for `time_limit` seconds, as `corelab evolve` does, and keeps the run in the folder `output`.

    It starts from corelab's own parts, from random instructions, or from the warriors in `start`. A run that is in the
    folder goes on, whether Python or the command began it. `on_score` gets the seconds so far and the best score, after
    each generation.
    """
    seconds = float(time_limit)
    if not 0 < seconds <= _A_YEAR:
        raise ValueError(f"time_limit must be above zero and at most a year, in seconds, not {time_limit}")
    first = [] if start is None else listed("start", start)
    if start is not None and (from_nothing or not first):
        raise ValueError("start needs a warrior at least, and cannot go with from_nothing")
    if on_score is not None and not callable(on_score):
        raise _checks.wrong_type("on_score", "a function", on_score)
    rivals = None if opponents is None else listed("opponents", opponents)
    named = None if hill is None else as_hill(hill)
    if named is None:
        named = next((warrior._named_hill for warrior in first or rivals or []), None)
    found = _core.evolve(
        os.fspath(output),
        None if rivals is None else [warrior._native for warrior in rivals],
        as_native(named),
        seconds,
        [warrior._native for warrior in first],
        bool(from_nothing),
        _checks.instance("objective", objective, str),
        _checks.seed(sample, "sample"),
        _checks.threads(threads),
        on_score,
    )
    for place, reason in found["left_out"]:
        warnings.warn(f"left out {place}: {reason}", stacklevel=2)
    warrior = assemble(found["source"], named or found["hill"])
    return Evolved(
        warrior, Path(found["file"]), found["score"], found["interval"], found["judges_were_unseen"], found["history"]
    )
