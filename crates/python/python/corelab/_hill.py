import functools
import json
import re
from collections.abc import Mapping
from typing import Any, SupportsIndex

from . import _checks, _core


class Hill(_checks.Frozen):
    """The rules of a match.

    `Hill("nano")` is a built-in hill. With settings it is one's own, and takes the keys of `[hills.NAME]` in
    corelab.toml, spelt with `_` or `-`: base, core_size, cycles, processes, length, distance, pspace, read_limit,
    write_limit, icws88 and score.

    >>> Hill("weekend", base="94nop", length=25, score="S==1").distance
    25
    """

    name: str
    core_size: int
    cycles: int
    processes: int
    length: int
    distance: int
    pspace: int
    read_limit: int
    write_limit: int
    icws88: bool
    has_pspace: bool
    """Whether LDP, STP and PIN are legal."""
    _settings: dict[str, str | int]
    _native: _core.Hill

    _FIELDS = frozenset(_core.Hill("94", "").rules()) | {"_settings", "_native"}
    _INSTEAD = "make another Hill"

    def __init__(self, name: str = "custom", **settings: str | SupportsIndex) -> None:
        self._define(_checks.instance("name", name, str), settings)

    def _define(self, name: str, settings: Mapping[str, object]) -> None:
        plain = {key: v if isinstance(v, str | bool) else _checks.whole(key, v) for key, v in settings.items()}
        lines = [f"{_toml_key(key.replace('_', '-'))} = {_toml(value)}" for key, value in plain.items()]
        native = _core.Hill(name, "\n".join([f"[hills.{_toml_key(name)}]", *lines]) if lines else "")
        vars(self).update(native.rules(), _settings=plain, _native=native)

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Hill) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.core_size))

    def __repr__(self) -> str:
        settings = "".join(f", {key.replace('-', '_')}={value!r}" for key, value in self._settings.items())
        return f"{type(self).__name__}({self.name!r}{settings})"

    def __getstate__(self) -> dict[str, Any]:
        return self._state(name=self.name, settings=self._settings)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self._accept(state)
        self._define(state["name"], state["settings"])


def _toml(value: str | int) -> str:
    """TOML writes strings, whole numbers and truth values as JSON does."""
    return json.dumps(value, ensure_ascii=False)


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml(key)


@functools.lru_cache
def _built_in(name: str) -> Hill:
    return Hill(name)


def as_hill(hill: Hill | str) -> Hill:
    if not isinstance(hill, Hill | str):
        raise _checks.wrong_type("hill", "a Hill or a name such as '94'", hill)
    return _built_in(hill) if isinstance(hill, str) else hill


def as_native(hill: Hill | None) -> _core.Hill | None:
    return None if hill is None else hill._native


def named_or_built_in(named: Hill | None, chosen: _core.Hill) -> Hill:
    """Where no hill is named, the core chooses a built-in one."""
    return _built_in(str(chosen.rules()["name"])) if named is None else named
