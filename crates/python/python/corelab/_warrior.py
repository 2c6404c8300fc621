import copy
import functools
import itertools
import os
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, TypedDict

from . import _building, _checks, _core
from ._hill import Hill, as_hill, as_native, named_or_built_in
from ._instruction import Instruction

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class _Changes(TypedDict, total=False):
    code: Iterable[Instruction]
    hill: Hill | str
    start: SupportsIndex
    pin: SupportsIndex | None
    name: str
    author: str


class Warrior(_checks.Frozen):
    """A warrior that suits its hill. `assemble` makes one from source, and this class from instructions.

    Numbers are taken modulo the core size. A warrior never changes: `replace` gives another. `str` gives Redcode
    that assembles to the same code, as `corelab asm` does.

    Equal warriors score alike in every match on their hill. Two are equal if their code, start, PIN and hill are. If a
    source reads ROUNDS or WARRIORS, which each match sets anew, the sources must also agree, apart from comments and
    layout.
    """

    _named_hill: Hill | None
    _native: _core.Assembled

    _FIELDS = frozenset({"code", "hill", "start", "pin", "name", "author", "source", "_named_hill", "_native"})
    _INSTEAD = "replace() gives a changed copy"

    def __init__(
        self,
        code: Iterable[Instruction],
        hill: Hill | str = "94",
        *,
        start: SupportsIndex = 0,
        pin: SupportsIndex | None = None,
        name: str = "Unknown",
        author: str = "Anonymous",
    ) -> None:
        hill = as_hill(hill)
        self._adopt(_building.build(code, hill, start, pin, name, author), hill)

    def _adopt(self, native: _core.Assembled, named_hill: Hill | None) -> None:
        vars(self).pop("code", None)
        vars(self).update(_native=native, _named_hill=named_hill)

    @functools.cached_property
    def code(self) -> tuple[Instruction, ...]:
        """Numbers above half the core size are negative, as in a listing."""
        return tuple(map(Instruction._make, self._native.code))

    @property
    def hill(self) -> Hill:
        return named_or_built_in(self._named_hill, self._native.hill)

    @property
    def start(self) -> int:
        """The index of the first instruction to run."""
        return self._native.start

    @property
    def pin(self) -> int | None:
        return self._native.pin

    @property
    def name(self) -> str:
        return self._native.name

    @property
    def author(self) -> str:
        return self._native.author

    @property
    def source(self) -> str:
        """The text that each match assembles for its own hill, ROUNDS and WARRIORS."""
        return self._native.text

    def replace(self, **changes: "Unpack[_Changes]") -> "Self":
        """A copy with another code, hill, start, pin, name or author. It is built from instructions, not the source."""
        kept = _Changes(
            code=self.code, hill=self.hill, start=self.start, pin=self.pin, name=self.name, author=self.author
        )
        changed = copy.copy(self)
        Warrior.__init__(changed, **(kept | changes))
        return changed

    def __copy__(self) -> "Self":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def _identity(self) -> tuple[object, ...]:
        return self.code, self.start, self.pin, self.hill, self._native.match_dependent_key

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Warrior) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        return self._native.listing

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} of length {len(self.code)} for hill {self.hill.name}>"

    def __getstate__(self) -> dict[str, Any]:
        recipe = {key: getattr(self._native, key) for key in ("text", "file", "defines", "warriors", "rounds")}
        return self._state(hill=self._named_hill, **recipe)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self._accept(state)
        text, file, hill = state["text"], state["file"], state["hill"]
        native = _core.Assembled(text, file, as_native(hill), state["defines"], state["warriors"], state["rounds"])
        self._adopt(native, hill)


def assemble(
    source: str | bytes | os.PathLike[str],
    hill: Hill | str | None = None,
    *,
    defines: Mapping[str, str | SupportsIndex] | None = None,
    warriors: SupportsIndex = _checks.USUAL_WARRIORS,
    rounds: SupportsIndex = _checks.USUAL_ROUNDS,
) -> Warrior:
    """Assembles Redcode as pMARS does, or raises `AssemblyError`.

    `source` is the text, a file's bytes or a `Path`. With no `hill`, its `;redcode` tag and asserts choose a built-in
    one. `defines` overrides EQUs. `warriors` and `rounds` are WARRIORS and ROUNDS until a match gives its own.
    """
    file, named = "", None if hill is None else as_hill(hill)
    if isinstance(source, os.PathLike):
        file = os.fsencode(source).decode(errors="replace")
        with open(source, "rb") as stream:
            source = stream.read(_core.MAX_SOURCE_BYTES + 1)
    if not isinstance(source, str | bytes):
        raise _checks.wrong_type("source", "a str, bytes or a Path", source)
    if isinstance(source, str) and re.fullmatch(r"[^\s;]+\.red", source):
        raise ValueError(f"a str is a warrior's text; to read a file, give Path({source!r})")
    if not isinstance(defines, Mapping | None):
        raise _checks.wrong_type("defines", "a mapping", defines)
    native = _core.Assembled(
        source.removeprefix("\ufeff") if isinstance(source, str) else _core.decode(source, file or "the source"),
        file,
        as_native(named),
        [(name, v if isinstance(v, str) else str(_checks.whole(name, v))) for name, v in (defines or {}).items()],
        _checks.within("warriors", warriors, 1, _core.MAX_WARRIORS),
        _checks.within("rounds", rounds, 1, _checks.MAX_ROUNDS),
    )
    return wrapped(native, named)


def wrapped(native: _core.Assembled, named_hill: Hill | None) -> Warrior:
    warrior = object.__new__(Warrior)
    warrior._adopt(native, named_hill)
    return warrior


def listed(name: str, warriors: Iterable[Warrior], most: int | None = None) -> list[Warrior]:
    if isinstance(warriors, str | bytes) or not isinstance(warriors, Iterable):
        raise _checks.wrong_type(name, "a list of Warriors", warriors)
    first = enumerate(itertools.islice(warriors, most))
    return [_checks.instance(f"{name}[{index}]", warrior, Warrior) for index, warrior in first]
