"""Arguments and pickles, checked before they reach the core."""

import operator
import pickle
from collections.abc import Mapping
from typing import Any, NoReturn, SupportsIndex, TypeVar

_T = TypeVar("_T")

USUAL_WARRIORS = 2
USUAL_ROUNDS = 100
MAX_ROUNDS = 1_000_000_000
PICKLE_VERSION = 1


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def instance(name: str, value: object, kind: type[_T]) -> _T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"of type {kind.__name__}", value)
    return value


def whole(name: str, value: object) -> int:
    """NumPy's integers count too."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "a whole number", value)
    return operator.index(value)


def within(name: str, value: object, lowest: int, highest: int) -> int:
    number = whole(name, value)
    if not lowest <= number <= highest:
        raise ValueError(f"{name} must be from {lowest:,} to {highest:,}, not {number:,}")
    return number


def rounds(count: SupportsIndex | None, every_placement: bool, usual: int | None) -> int | None:
    """`None` stands for every placement, or with no `usual` count for the core's choice."""
    if every_placement and count is not None:
        raise ValueError("every_placement decides the rounds, so give one or the other")
    chosen = usual if count is None else count
    return None if every_placement or chosen is None else within("rounds", chosen, 1, MAX_ROUNDS)


def seed(value: SupportsIndex | None, name: str = "seed") -> int | None:
    return None if value is None else within(name, value, 0, 2**32 - 1)


def threads(count: SupportsIndex | None) -> int | None:
    return None if count is None else within("threads", count, 1, 1024)


class Frozen:
    """A value whose own fields never change, and whose pickles have a version. A subclass may add fields."""

    _FIELDS: frozenset[str]
    _INSTEAD: str

    def __setattr__(self, name: str, value: object) -> None:
        if name in self._FIELDS:
            self._refuse(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if name in self._FIELDS:
            self._refuse(name)
        super().__delattr__(name)

    def _refuse(self, name: str) -> NoReturn:
        raise AttributeError(f"the {name} of a {type(self).__name__} cannot be changed; {self._INSTEAD}")

    def _state(self, **recipe: object) -> dict[str, Any]:
        added = {name: value for name, value in vars(self).items() if name not in self._FIELDS}
        return {"version": PICKLE_VERSION, "added": added, **recipe}

    def _accept(self, state: Mapping[str, Any]) -> None:
        if (version := state.get("version")) != PICKLE_VERSION:
            raise pickle.UnpicklingError(
                f"this {type(self).__name__} was pickled in format {version!r}, and this corelab reads format "
                f"{PICKLE_VERSION}; upgrade corelab"
            )
        vars(self).update(state["added"])
