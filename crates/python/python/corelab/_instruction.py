from typing import Any, NamedTuple

from . import _core

OPCODES: tuple[str, ...] = tuple(_core.OPCODES)
MODIFIERS: tuple[str, ...] = tuple(_core.MODIFIERS)
MODES: tuple[str, ...] = tuple(_core.MODES)


class Instruction(NamedTuple):
    """One cell, in the order in which it is written. It is checked when a `Warrior` is made of it.

    An empty modifier stands for the one that the assembler would choose.

    >>> print(Instruction("MOV", "I", "$", 0, "}", -3))
    MOV.I $0, }-3
    """

    opcode: str
    modifier: str = ""
    a_mode: str = "$"
    a: int = 0
    b_mode: str = "$"
    b: int = 0

    def replace(self, **fields: Any) -> "Instruction":
        """A copy with these fields changed."""
        if unknown := fields.keys() - self._fields:
            raise TypeError(f"an Instruction has no field {min(unknown)!r}; its fields are {', '.join(self._fields)}")
        return self._replace(**fields)

    def __str__(self) -> str:
        modifier = f".{self.modifier}" if self.modifier else ""
        return f"{self.opcode}{modifier} {self.a_mode}{self.a}, {self.b_mode}{self.b}"
