from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _checks, _core
from ._hill import Hill, as_hill, as_native, named_or_built_in
from ._warrior import Warrior, listed


@dataclass(frozen=True, eq=False)
class ByRound:
    """Arrays with a row for each round and a column for each warrior."""

    outcome: NDArray[np.int64]
    """1 if it alone survived, 0 if it survived with others, and -1 if it died."""
    points: NDArray[np.int64]
    cycles_survived: NDArray[np.int64]
    """Its turns, up to its death or the end of the round."""
    processes_spawned: NDArray[np.int64]
    cells_touched: NDArray[np.int64]
    """Cells that it ran, read or wrote, each counted once."""
    cells_written: NDArray[np.int64]


@dataclass(frozen=True)
class Battle:
    """What `corelab battle --json` gives. Each list is in the order of the warriors."""

    hill: Hill
    rounds: int
    seed: int
    """The one that plays the same match again."""
    scores: list[int]
    wins: list[int]
    losses: list[int]
    ties: list[int]
    survived: list[list[int]]
    """The rounds that a warrior survived as one of 1, 2 and so on."""
    _by_round: ByRound | None = field(repr=False, compare=False)

    @property
    def by_round(self) -> ByRound:
        """Only if the battle was played with `by_round=True`."""
        if self._by_round is None:
            raise AttributeError("results by round are kept only by battle(..., by_round=True)")
        return self._by_round


def battle(
    warriors: Iterable[Warrior],
    hill: Hill | str | None = None,
    *,
    rounds: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    every_placement: bool = False,
    by_round: bool = False,
    threads: SupportsIndex | None = None,
) -> Battle:
    """Plays one match of 2 to 36 warriors, as `corelab battle` does.

    By default the hill is the first warrior's, there are 100 rounds, and the seed comes from the warriors' code.
    `every_placement` plays a duel at every distance, with each warrior moving first once. `by_round` also keeps what
    each warrior did in each round, which is slower. The results are the same with any number of `threads`.
    """
    entered = listed("warriors", warriors, _core.MAX_WARRIORS + 1)
    if not 2 <= len(entered) <= _core.MAX_WARRIORS:
        count = len(entered) if len(entered) < 2 else "more"
        raise ValueError(f"a battle needs from 2 to {_core.MAX_WARRIORS} warriors, not {count}")
    named = entered[0]._named_hill if hill is None else as_hill(hill)
    fought = _core.battle(
        [warrior._native for warrior in entered],
        as_native(named),
        _checks.rounds(rounds, every_placement, _checks.USUAL_ROUNDS),
        _checks.seed(seed),
        bool(by_round),
        _checks.threads(threads),
    )
    table = np.frombuffer(fought["table"], np.int64).reshape(-1, len(entered), len(fields(ByRound)))
    return Battle(
        named_or_built_in(named, fought["hill"]),
        fought["rounds"],
        fought["seed"],
        fought["scores"],
        fought["wins"],
        fought["losses"],
        fought["ties"],
        fought["survived"],
        ByRound(*table.transpose(2, 0, 1)) if by_round else None,
    )
