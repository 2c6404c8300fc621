"""Each mistake raises an ordinary exception that names it."""

import itertools
from pathlib import Path

import pytest

from corelab import AssemblyError, Hill, Instruction, Warrior, assemble, battle, bundled, scores

MOV = Instruction("MOV", b=1)
IMP = assemble("mov 0, 1", "nano")
BUILT = Warrior([MOV], "nano")
SPLITTER = assemble("spl 0\njmp -1")
BOTTOMLESS = Hill(cycles=50_000_000, processes=50_000_000)

MISTAKES = [
    (lambda: assemble(None), TypeError, "source must be a str, bytes or a Path, not NoneType"),
    (lambda: assemble("\ud800"), UnicodeError, "surrogates"),
    (lambda: assemble(bytes(range(32))), AssemblyError, "binary file"),
    (lambda: assemble(b" " * 2**21), ValueError, "1 MiB"),
    (lambda: assemble(" " * 2**21), AssemblyError, "1 MiB"),
    (lambda: assemble(Path("missing.red")), FileNotFoundError, "missing.red"),
    (lambda: assemble("imp.red"), ValueError, r"give Path\('imp.red'\)"),
    (lambda: assemble("jmp 0", 94), TypeError, "a name such as '94', not int"),
    (lambda: assemble("jmp 0", "nanno"), ValueError, "there is no hill `nanno`"),
    (lambda: assemble("jmp 0\n" * 6, "nano"), AssemblyError, "1 instruction too long"),
    (lambda: assemble("jmp 0", defines={"step": 1}), AssemblyError, "no EQU `step`"),
    (lambda: assemble("jmp 0", defines=["step=1"]), TypeError, "defines must be a mapping"),
    (lambda: Hill(cycles=-1), ValueError, "cycles = -1"),
    (lambda: Hill(cycles=1.5), TypeError, "cycles must be a whole number"),
    (lambda: Hill(core_size=2**31), ValueError, "the core size must be from 1 to"),
    (lambda: Hill(coresize=80), ValueError, "expected one of `base`, `core-size`"),
    (lambda: Hill("nano", cycles=9), ValueError, "already a hill `nano`"),
    (lambda: Hill("a]\n[hills.b", cycles=9), ValueError, "a hill's name has"),
    (lambda: Hill(score='1"\ncycles = "9'), ValueError, "bad score formula"),
    (lambda: Warrior([]), ValueError, "at least one instruction"),
    (lambda: Warrior("mov 0, 1"), TypeError, "corelab.assemble takes source"),
    (lambda: Warrior([MOV, "dat 0"]), TypeError, r"code\[1\] must be of type Instruction"),
    (lambda: Warrior(itertools.repeat(MOV), "nano"), ValueError, "length limit of hill nano is 5"),
    (lambda: Warrior([Instruction("END")]), ValueError, r"code\[0\].opcode must be one of MOV"),
    (lambda: Warrior([MOV.replace(b_mode="")]), ValueError, r"code\[0\].b_mode must be one of # \$"),
    (lambda: Warrior([MOV.replace(a="1\ndat 0")]), TypeError, r"code\[0\].a must be a whole number"),
    (lambda: Warrior([MOV], start=1), ValueError, "start must be from 0 to 0, not 1"),
    (lambda: Warrior([MOV], pin=2**63), ValueError, "pin must be from"),
    (lambda: Warrior([MOV], name="a\ndat 0"), ValueError, "name must be one line"),
    (lambda: Warrior([MOV, Instruction("LDP")], "94nop"), AssemblyError, r"code\[1\], LDP .* does not allow LDP"),
    (lambda: Warrior([MOV], "94nop", pin=1), AssemblyError, "^hill 94nop does not allow PIN"),
    (lambda: Warrior([MOV.replace(a_mode="}")], "88"), AssemblyError, "ICWS'88 standard does not allow the mode"),
    (lambda: Warrior([MOV.replace(modifier="X")], "88"), ValueError, "ICWS'88 has only MOV.I"),
    (lambda: MOV.replace(mode="#"), TypeError, "no field 'mode'"),
    (lambda: IMP.replace(code=[MOV] * 6), ValueError, "too long"),
    (lambda: battle([]), ValueError, "from 2 to 36 warriors, not 0"),
    (lambda: battle(itertools.repeat(IMP)), ValueError, "from 2 to 36 warriors"),
    (lambda: battle(IMP), TypeError, "warriors must be a list of Warriors"),
    (lambda: battle([IMP, "jmp 0"]), TypeError, r"warriors\[1\] must be of type Warrior, not str"),
    (lambda: battle([IMP] * 17), ValueError, "no room for 17 warriors"),
    (lambda: battle([IMP, BUILT], "tiny"), AssemblyError, r"warriors\[1\].*`800==80`"),
    (lambda: battle([IMP] * 2, rounds=0), ValueError, "rounds must be from 1 to 1,000,000,000, not 0"),
    (lambda: battle([IMP] * 2, rounds=10**30), ValueError, "rounds must be from 1"),
    (lambda: battle([IMP] * 2, rounds=1e3), TypeError, "rounds must be a whole number, not float"),
    (lambda: battle([IMP] * 2, rounds=10**9, by_round=True), MemoryError, "1,000,000,000 rows and 2 columns"),
    (lambda: battle([IMP] * 2, rounds=5, every_placement=True), ValueError, "one or the other"),
    (lambda: battle([IMP] * 3, every_placement=True), ValueError, "only a match of two"),
    (lambda: battle([IMP] * 2, seed=4), ValueError, "at least the minimum distance"),
    (lambda: battle([IMP] * 2, seed=-1), ValueError, "seed must be from 0"),
    (lambda: battle([IMP] * 2, threads=0), ValueError, "threads must be from 1"),
    (lambda: battle([IMP] * 2, rounds=1).by_round, AttributeError, "by_round=True"),
    (lambda: battle([IMP] * 3, Hill(score="6/(3-S)")), ValueError, "divides by zero"),
    (lambda: battle([SPLITTER] * 2, BOTTOMLESS), MemoryError, "100,000,000 processes"),
    (lambda: scores([IMP], [SPLITTER], BOTTOMLESS), MemoryError, "50,000,000 processes"),
    (lambda: scores([IMP], []), ValueError, "at least one opponent"),
    (lambda: scores([IMP], hill=Hill(core_size=4, length=1)), ValueError, "no bundled opponent suits"),
    (lambda: scores([IMP], [IMP], Hill(core_size=4, length=3)), ValueError, "no room for 2 warriors"),
    (lambda: scores([IMP, SPLITTER]), ValueError, r"population\[1\] is for another hill \(94\)"),
    (lambda: scores([IMP, assemble("", "nano")]), ValueError, r"population\[1\] has no instructions"),
    (lambda: scores([IMP], [IMP, assemble("")]), ValueError, r"opponents\[1\] has no instructions"),
    (lambda: scores([IMP, IMP, BUILT, BUILT], [IMP], "tiny"), AssemblyError, r"population\[2\]"),
    (lambda: scores([IMP], [BUILT], "tiny"), AssemblyError, r"opponents\[0\]"),
    (lambda: scores([IMP], rounds=10**9), ValueError, "rounds must be from 1 to 1000000"),
    (lambda: scores([IMP] * 20_000, [IMP] * 7000, by_opponent=True), MemoryError, "limit of 1 GiB"),
    (lambda: scores([IMP], itertools.repeat(IMP)), ValueError, "at most 100,000 opponents"),
    (lambda: scores([IMP] * 600 + [BUILT], [IMP] * 2000, "tiny"), AssemblyError, r"population\[600\]"),
    (lambda: scores([IMP], seed=50, sample=2), ValueError, "give one or the other"),
    (lambda: scores([IMP], seed=5), ValueError, "the seed must be from 6"),
    (lambda: bundled(None), TypeError, "hill must be a Hill"),
]


@pytest.mark.parametrize(("mistake", "kind", "message"), MISTAKES, ids=[message for *_, message in MISTAKES])
def test_a_mistake_is_named(mistake, kind, message):
    with pytest.raises(kind, match=message):
        mistake()


def test_an_empty_population_has_no_scores():
    assert scores([], [IMP]).shape == scores([]).shape == (0,)
    assert scores([], [IMP] * 3, by_opponent=True).shape == (0, 3)
    assert scores([], hill="nano", by_opponent=True).shape == (0, len(bundled("nano")))
