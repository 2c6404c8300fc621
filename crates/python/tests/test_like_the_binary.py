"""The package and `corelab` give one answer."""

import numpy as np
import pytest

import corelab
from corelab import Hill, assemble

NANO = corelab.bundled("nano")
WEEKEND = Hill("weekend", base="nano", core_size=160, length=8, read_limit=80, score="7*(S==1)+2*(S==2)")
WEEKEND_TOML = """
[hills.weekend]
base = "nano"
core-size = 160
length = 8
read-limit = 80
score = "7*(S==1)+2*(S==2)"
"""
# It dies unless it guesses the match.
GUESSER = ";redcode-nano\njmp (ROUNDS!={rounds})+(WARRIORS!={warriors})"
# It lives through every other round.
FICKLE = ";redcode-nano\nldp.ab #1, 3\nstp.ab #1, #1\nldp.ab #0, 1\njmz 0, #0"


def flags(**keywords):
    return [f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}") for key, value in keywords.items()]


def assert_same_battle(battle, report):
    assert (battle.rounds, battle.seed, battle.hill.name) == (report["rounds"], report["seed"], report["hill"])
    for ours, theirs in [("scores", "score"), *((key, key) for key in ("wins", "losses", "ties", "survived"))]:
        assert getattr(battle, ours) == [warrior[theirs] for warrior in report["warriors"]]


@pytest.mark.parametrize(
    ("count", "keywords"),
    [
        (2, {}),
        (2, {"hill": "nano", "rounds": 37, "seed": 40}),
        (2, {"every_placement": True}),
        (3, {}),
        (12, {"rounds": 20, "seed": 9}),
    ],
)
def test_battles(binary, saved, count, keywords):
    report = binary("battle", "--json", *flags(**keywords), *saved(NANO[:count]))
    assert_same_battle(corelab.battle(NANO[:count], **keywords), report)


def test_the_first_warrior_picks_the_hill_and_an_opponent_may_break_its_rules(binary, saved):
    warriors = [assemble(";redcode-94nop\njmp 0"), assemble(";redcode-nano\nldp 0, 0\ndat CORESIZE/2")]
    assert_same_battle(corelab.battle(warriors, rounds=3), binary("battle", "--json", "--rounds=3", *saved(warriors)))
    with pytest.raises(corelab.AssemblyError, match=r"warriors\[1\]:2:1: hill 94nop does not allow LDP"):
        corelab.battle(warriors, hill="94nop")


@pytest.mark.parametrize("count", [2, 4])
def test_a_hill_of_ones_own_has_its_own_points(binary, saved, tmp_path, count):
    (tmp_path / "corelab.toml").write_text(WEEKEND_TOML)
    warriors = corelab.bundled(WEEKEND)[:count]
    files = saved(warriors)
    assert_same_battle(corelab.battle(warriors), binary("battle", "--json", "--hill=weekend", *files))
    score = binary("bench", "--json", "--hill=weekend", "--rounds=10", files[0])["score"]
    assert corelab.scores(warriors[:1], rounds=10)[0] == pytest.approx(score, abs=0.006)


def test_warriors_read_the_rounds_and_warriors_of_the_match():
    def guesser(rounds, warriors):
        return assemble(GUESSER.format(rounds=rounds, warriors=warriors))

    assert corelab.battle([guesser(7, 3), guesser(100, 2), guesser(7, 3)], rounds=7).losses == [0, 7, 0]
    assert corelab.battle([guesser(142, 2), guesser(100, 2)], every_placement=True).wins == [142, 0]
    population = [guesser(200, 2), guesser(142, 2)]
    assert corelab.scores(population, [guesser(200, 2)], seed=4000)[0] == 100
    assert corelab.scores(population, [guesser(200, 2)])[1] == 300


def test_each_warrior_keeps_its_own_defines(binary, saved):
    source = ";redcode-nano\nstep equ 1\njmp step"
    alive, dead = assemble(source, defines={"step": 0}), assemble(source)
    assert_same_battle(corelab.battle([alive, dead]), binary("battle", "--json", "-Dstep=0", *saved([alive, dead])))
    assert corelab.battle([dead, alive]).wins == [0, 100]


@pytest.mark.parametrize(
    "warriors", [NANO[:2], NANO[3:8], [assemble(FICKLE), NANO[0]]], ids=["duel", "melee", "pspace"]
)
def test_rounds_add_up_to_the_stats(binary, saved, warriors):
    battle = corelab.battle(warriors, rounds=300, by_round=True, threads=3)
    report = binary("battle", "--json", "--stats", "--rounds=300", *saved(warriors))
    assert_same_battle(battle, report)
    rounds = battle.by_round
    assert rounds.outcome.shape == (300, len(warriors))
    assert rounds.points.sum(axis=0).tolist() == battle.scores
    counts = [(rounds.outcome == outcome).sum(axis=0).tolist() for outcome in (1, 0, -1)]
    assert counts == [battle.wins, battle.ties, battle.losses]
    for key in ("cycles_survived", "processes_spawned", "cells_touched", "cells_written"):
        means = [warrior[key] for warrior in report["warriors"]]
        assert getattr(rounds, key).mean(axis=0) == pytest.approx(means, abs=0.006)


def test_rounds_come_in_order_on_any_number_of_threads():
    alone, shared = (corelab.battle(NANO[:2], rounds=400, by_round=True, threads=n).by_round for n in (1, 4))
    for key, array in vars(alone).items():
        np.testing.assert_array_equal(getattr(shared, key), array)
    for count in (1, 2, 3, 150):
        assert alone.points[:count].sum(axis=0).tolist() == corelab.battle(NANO[:2], rounds=count).scores


def test_a_round_that_can_be_counted_by_hand():
    doomed = assemble("spl 2\nmov 10, 20\ndat 0", "nano")
    rounds = corelab.battle([doomed, assemble("jmp 0")], rounds=1, seed=40, by_round=True).by_round
    assert rounds.outcome.tolist() == [[-1, 1]]
    assert rounds.cycles_survived.tolist() == [[4, 3]]
    assert rounds.processes_spawned.tolist() == [[1, 0]]
    assert rounds.cells_written.tolist() == [[1, 0]]
    assert rounds.cells_touched.tolist() == [[5, 1]]


@pytest.mark.parametrize(
    "keywords", [{}, {"rounds": 30, "seed": 77}, {"rounds": 30, "sample": 7}, {"every_placement": True}]
)
def test_scores(binary, saved, keywords):
    population, opponents = NANO[:3], NANO[3:6]
    against = ["--against", *saved(opponents, "opponent")]
    reports = [binary("bench", "--json", file, *flags(**keywords), *against) for file in saved(population)]
    scores = corelab.scores(population, opponents, **keywords)
    assert scores.dtype == np.float64
    assert scores == pytest.approx([report["score"] for report in reports], abs=0.006)
    table = [[opponent["score"] for opponent in report["opponents"]] for report in reports]
    assert corelab.scores(population, opponents, by_opponent=True, **keywords) == pytest.approx(
        np.array(table), abs=0.006
    )


def test_a_population_of_several_parts_keeps_its_order():
    alive, dead = assemble("jmp 0"), assemble("dat 0")
    population = [alive, dead, dead] * 5500
    scores = corelab.scores(population, [alive], Hill(base="nano", cycles=2), rounds=1)
    assert scores.tolist() == [100, 0, 0] * 5500


@pytest.mark.parametrize("hill", ["nano", "tiny", "88"])
def test_the_bundled_opponents(binary, saved, hill):
    warrior, opponents = assemble("mov 0, 1", hill), corelab.bundled(hill)
    report = binary("bench", "--json", f"--hill={hill}", "--rounds=2", *saved([warrior]))
    assert [opponent.name for opponent in opponents] == [opponent["name"] for opponent in report["opponents"]]
    for given in (None, opponents):
        assert corelab.scores([warrior], given, rounds=2)[0] == pytest.approx(report["score"], abs=0.006)


@pytest.mark.parametrize("hill", ["nano", "94", "88"])
def test_listings(binary, saved, hill):
    warrior = corelab.bundled(hill)[0]
    assert str(warrior) == binary("asm", f"--hill={hill}", *saved([warrior]))
    assert list(map(str, warrior.code)) == binary("asm", "--json", f"--hill={hill}", *saved([warrior]))["code"]


def test_diagnostics(binary, tmp_path):
    path = tmp_path / "broken.red"
    path.write_text("; é\nxjmp 0\nmov bomb, 1\n", encoding="utf-8")
    with pytest.raises(corelab.AssemblyError, match=r"broken.red:2:1: `xjmp` is not an opcode\n +xjmp 0") as caught:
        assemble(path)
    errors = [each for each in binary("check", "--json", path)["diagnostics"] if each["severity"] == "error"]
    assert len(errors) == 2
    assert caught.value.diagnostics == [tuple(error[key] for key in corelab.Diagnostic._fields) for error in errors]


def test_the_version(binary):
    assert binary("--version").split() == ["corelab", corelab.__version__]
