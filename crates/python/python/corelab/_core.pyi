from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final, TypedDict, final, type_check_only

from typing_extensions import Self

__all__ = [
    "MAX_SOURCE_BYTES",
    "MAX_WARRIORS",
    "MODES",
    "MODIFIERS",
    "OPCODES",
    "VERSION",
    "Assembled",
    "Hill",
    "battle",
    "bundled",
    "decode",
    "evolve",
    "scores",
]

VERSION: Final[str]
OPCODES: Final[list[str]]
MODIFIERS: Final[list[str]]
MODES: Final[list[str]]
MAX_WARRIORS: Final[int]
MAX_SOURCE_BYTES: Final[int]

@final
class Hill:
    def __new__(cls, name: str, config: str) -> Self: ...
    def rules(self) -> dict[str, str | int | bool]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Assembled:
    def __new__(
        cls, text: str, file: str, hill: Hill | None, defines: Sequence[tuple[str, str]], warriors: int, rounds: int
    ) -> Self: ...
    @property
    def text(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def defines(self) -> list[tuple[str, str]]: ...
    @property
    def warriors(self) -> int: ...
    @property
    def rounds(self) -> int: ...
    @property
    def hill(self) -> Hill: ...
    @property
    def name(self) -> str: ...
    @property
    def author(self) -> str: ...
    @property
    def listing(self) -> str: ...
    @property
    def match_dependent_key(self) -> str | None: ...
    @property
    def code(self) -> list[tuple[str, str, str, int, str, int]]: ...
    @property
    def start(self) -> int: ...
    @property
    def pin(self) -> int | None: ...

@type_check_only
class Fought(TypedDict):
    hill: Hill
    rounds: int
    seed: int
    scores: list[int]
    wins: list[int]
    losses: list[int]
    ties: list[int]
    survived: list[list[int]]
    table: bytearray

@type_check_only
class Found(TypedDict):
    file: Path
    source: str
    hill: str
    score: float
    interval: tuple[float, float]
    judges_were_unseen: bool
    history: list[tuple[float, float]]
    left_out: list[tuple[str, str]]

def decode(content: bytes, file: str) -> str: ...
def battle(
    warriors: Sequence[Assembled],
    hill: Hill | None,
    rounds: int | None,
    seed: int | None,
    by_round: bool,
    threads: int | None,
) -> Fought: ...
def scores(
    population: Sequence[Assembled],
    opponents: Sequence[Assembled] | None,
    hill: Hill | None,
    rounds: int | None,
    every_placement: bool,
    seed: int | None,
    sample: int | None,
    by_opponent: bool,
    threads: int | None,
) -> tuple[bytearray, int]: ...
def bundled(hill: Hill) -> list[Assembled]: ...
def evolve(
    output: str,
    opponents: Sequence[Assembled] | None,
    hill: Hill | None,
    seconds: float,
    start: Sequence[Assembled],
    from_nothing: bool,
    objective: str,
    sample: int | None,
    threads: int | None,
    on_score: Callable[[float, float], object] | None,
) -> Found: ...
