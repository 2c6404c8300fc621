"""Instructions become Redcode and go through the assembler, which alone knows what a hill allows."""

import itertools
import re
from collections.abc import Iterable

from . import _checks, _core
from ._errors import AssemblyError
from ._hill import Hill
from ._instruction import MODES, MODIFIERS, OPCODES, Instruction


def build(
    code: Iterable[Instruction], hill: Hill, start: object, pin: object, name: str, author: str
) -> _core.Assembled:
    wanted = _checked_code(code, hill)
    head = [
        f";name {_one_line('name', name)}",
        f";author {_one_line('author', author)}",
        f";assert CORESIZE=={hill.core_size}",
        *([] if pin is None else [f"PIN {_checks.within('pin', pin, -(2**63) + 1, 2**63 - 1)}"]),
    ]
    # ICWS'88 cannot write modifiers, so the assembler must arrive at the wanted ones by itself.
    body = [str(instruction.replace(modifier="") if hill.icws88 else instruction) for instruction in wanted]
    text = "\n".join([*head, *body, f"END {_checks.within('start', start, 0, len(wanted) - 1)}\n"])
    try:
        built = _core.Assembled(text, "", hill._native, [], _checks.USUAL_WARRIORS, _checks.USUAL_ROUNDS)
    except AssemblyError as error:
        first = error.diagnostics[0]
        index = first.line - 1 - len(head)
        place = f"code[{index}], {body[index]}: " if index in range(len(body)) else ""
        raise AssemblyError(place + first.message, error.diagnostics) from None
    if hill.icws88:
        for index, (asked, made) in enumerate(zip(wanted, map(Instruction._make, built.code), strict=True)):
            if asked.modifier not in ("", made.modifier):
                raise ValueError(f"code[{index}] has the modifier {asked.modifier}, and ICWS'88 has only {made}")
    return built


def _checked_code(code: Iterable[Instruction], hill: Hill) -> list[Instruction]:
    if isinstance(code, str | bytes):
        raise TypeError("code must hold Instructions; corelab.assemble takes source text")
    instructions = list(itertools.islice(code, hill.length + 1))
    if not instructions:
        raise ValueError("a warrior needs at least one instruction")
    if len(instructions) > hill.length:
        raise ValueError(f"the code is too long: the length limit of hill {hill.name} is {hill.length}")
    return [_checked(f"code[{index}]", instruction, hill.core_size) for index, instruction in enumerate(instructions)]


def _checked(place: str, instruction: object, core_size: int) -> Instruction:
    """In capitals, with plain numbers below the core size, so that it prints as one line of Redcode."""
    opcode, modifier, a_mode, a, b_mode, b = _checks.instance(place, instruction, Instruction)
    return Instruction(
        _one_of(f"{place}.opcode", opcode, OPCODES),
        "" if modifier == "" else _one_of(f"{place}.modifier", modifier, MODIFIERS),
        _one_of(f"{place}.a_mode", a_mode, MODES),
        _checks.whole(f"{place}.a", a) % core_size,
        _one_of(f"{place}.b_mode", b_mode, MODES),
        _checks.whole(f"{place}.b", b) % core_size,
    )


def _one_of(place: str, word: object, words: tuple[str, ...]) -> str:
    capitals = _checks.instance(place, word, str).upper()
    if capitals not in words:
        raise ValueError(f"{place} must be one of {' '.join(words)}, not {word!r:.40}")
    return capitals


def _one_line(what: str, text: str) -> str:
    # Ctrl-Z ends a file.
    if re.search("[\n\r\x1a]", _checks.instance(what, text, str)):
        raise ValueError(f"{what} must be one line, not {text!r:.80}")
    return text
