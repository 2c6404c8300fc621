"""Warriors and hills as values."""

import copy
import pickle
import random

import numpy as np
import pytest

import corelab
from corelab import Hill, Instruction, Warrior, assemble

IMP = Instruction("MOV", "I", "$", 0, "$", 1)


class Individual(Warrior):
    def __init__(self, code, generation):
        super().__init__(code, "nano")
        self.generation = generation


def random_instruction(chance):
    words = [chance.choice(each) for each in (corelab.OPCODES, corelab.MODIFIERS, corelab.MODES, corelab.MODES)]
    return Instruction(*words[:3], chance.randint(-39, 40), words[3], chance.randint(-39, 40))


def test_any_instructions_come_back_from_redcode_and_from_a_pickle():
    chance = random.Random(1)
    for _ in range(200):
        code = tuple(random_instruction(chance) for _ in range(chance.randint(1, 5)))
        start, pin = chance.randrange(len(code)), chance.choice([None, 0, -5, 2**63 - 1])
        built = Warrior(code, "nano", start=start, pin=pin, name="Zoë; mov 0, 1\\", author="A. N. Other")
        for warrior in (built, assemble(str(built)), pickle.loads(pickle.dumps(built)), copy.deepcopy(built)):
            assert (warrior.code, warrior.start, warrior.pin, warrior.hill) == (code, start, pin, Hill("nano"))
            assert (warrior.name, warrior.author) == ("Zoë; mov 0, 1\\", "A. N. Other")
            assert {warrior} == {built}


def test_instructions_are_normalised():
    loose = Instruction("add", a_mode=np.str_("#"), a=np.int8(-41), b=80**30 + 79)
    assert Warrior([loose], "nano").code == (Instruction("ADD", "AB", "#", 39, "$", -1),)


def test_a_change_gives_another_warrior_which_fights_as_changed():
    imp = assemble(";name Imp\nmov 0, 1", "nano")
    stuck = imp.replace(code=[imp.code[0].replace(b=2)])
    assert (stuck.name, stuck.hill.name, imp.code) == ("Imp", "nano", (IMP,))
    assert stuck != imp
    assert corelab.battle([imp, stuck]).wins == [100, 0]
    assert str(imp.replace(hill="tiny")).startswith(";redcode-tiny\n;name Imp\n")
    for value, field in [(imp, "code"), (imp, "start"), (imp.hill, "cycles")]:
        with pytest.raises(AttributeError, match="cannot be changed"):
            setattr(value, field, 1)
        with pytest.raises(AttributeError, match="cannot be changed"):
            delattr(value, field)


def test_warriors_for_icws88_can_be_rebuilt():
    for warrior in corelab.bundled("88"):
        assert assemble(str(warrior.replace(name="Again")), "88") == warrior


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    content = ";name Zoë\r\nmov 0, 1\r\n".encode(encoding)
    (path := tmp_path / "imp.red").write_bytes(content)
    for source in (content, path, "\ufeff;name Zoë\r\nmov 0, 1"):
        assert (assemble(source).name, assemble(source).code) == ("Zoë", (IMP,))


def test_a_pickle_keeps_the_source_its_defines_and_its_hill():
    hill = Hill("mine", base="nano", **{"core-size": 90}, score="5/S")
    warrior = assemble(";assert WARRIORS==3\nn equ 0\njmp ROUNDS-n", hill, defines={"n": 9}, warriors=3, rounds=2)
    again = pickle.loads(pickle.dumps(warrior))
    assert (again, again.code[0].a, again.hill.core_size) == (warrior, -7, 90)
    assert corelab.battle([again] * 3, rounds=9).scores == [9, 9, 9]


@pytest.mark.parametrize(
    ("source", "fixed"),
    [
        ("jmp ROUNDS-100", "jmp 0"),
        ("jmp WARRIORS-2", "jmp 0"),
        ("jmp w-2", "jmp 0"),
        ("for ROUNDS!=100\ndat 0\nrof\njmp 0", "jmp 0"),
        ("jmp gap\ngap equ 100-ROUNDS", "jmp ROUNDS*0"),
    ],
)
def test_warriors_that_score_differently_are_not_equal(source, fixed):
    one, other, imp = assemble(source), assemble(fixed), assemble("jmp 0")
    assert one.code == other.code
    scores = [corelab.battle([warrior, imp, imp], rounds=3).scores for warrior in (one, other)]
    assert scores[0] != scores[1]
    assert one != other
    assert len({one, other, pickle.loads(pickle.dumps(one)), copy.deepcopy(other)}) == 2


def test_a_warrior_that_reads_the_match_is_compared_by_its_source_and_defines():
    reader = assemble("n equ 0\njmp n*(ROUNDS-100)")
    assert {reader} == {assemble(";name Twin\n\nn   EQU 0 ; a remark\n    JMP n*(ROUNDS-100)\n")}
    assert reader != assemble(reader.source, defines={"n": 1})
    assert reader != reader.replace() == assemble(str(reader))
    assert assemble("unused equ ROUNDS\nw jmp w") == assemble("jmp CORESIZE")


def test_a_pickle_from_the_first_release_loads():
    stored = (
        b"ccopy_reg\n_reconstructor\n(ccorelab\nWarrior\nc__builtin__\nobject\nNtR"
        b"(dVversion\nI1\nsVadded\n(dsVhill\nNsVtext\nVjmp ROUNDS-n\\u000an equ 0\nsVfile\nV\n"
        b"sVdefines\n(l(Vn\nV9\ntasVwarriors\nI2\nsVrounds\nI7\nsb."
    )
    warrior = pickle.loads(stored)
    assert (warrior, warrior.code[0].a) == (assemble("jmp ROUNDS-n\nn equ 0", defines={"n": 9}, rounds=7), -2)


def test_results_and_errors_can_be_pickled():
    battle = corelab.battle(corelab.bundled("nano")[:2], rounds=5, by_round=True)
    again = pickle.loads(pickle.dumps(battle))
    assert (again, again.by_round.points.tolist()) == (battle, battle.by_round.points.tolist())
    with pytest.raises(corelab.AssemblyError) as caught:
        assemble("xjmp 0")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.diagnostics[0].line) == (str(caught.value), 1)


@pytest.mark.parametrize("value", [Hill("nano"), assemble("jmp 0")], ids=repr)
def test_a_pickle_of_a_later_version_is_refused(monkeypatch, value):
    with monkeypatch.context() as later:
        later.setattr(corelab._checks, "PICKLE_VERSION", 2)
        pickled = pickle.dumps(value)
    with pytest.raises(pickle.UnpicklingError, match=r"format 2.*upgrade corelab"):
        pickle.loads(pickled)


def test_a_subclass_keeps_its_type_and_its_fields():
    first = Individual([IMP], generation=3)
    for other in (first.replace(name="Child"), pickle.loads(pickle.dumps(first)), copy.copy(first)):
        assert (type(other), other.generation) == (Individual, 3)
        assert corelab.battle([first, other], rounds=2).ties == [2, 2]


def test_a_hill_tells_its_rules():
    hill = Hill("weekend", base="94nop", length=25, write_limit=np.int64(4000))
    assert (hill.core_size, hill.length, hill.distance, hill.pspace) == (8000, 25, 25, 500)
    assert (hill.read_limit, hill.write_limit, hill.has_pspace, hill.icws88) == (8000, 4000, False, False)
    assert repr(hill) == "Hill('weekend', base='94nop', length=25, write_limit=4000)"
    assert Hill("B") == Hill("94") != Hill("94nop")
    assert Hill(score="S") != Hill(score="W")
