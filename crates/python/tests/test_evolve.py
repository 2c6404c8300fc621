import pytest

import corelab

FOES = [corelab.assemble(text, hill="nano") for text in ("mov 0, 1", "top mov 2, <2\njmp top\ndat 0, -3")]


def test_a_run_is_shared_with_the_binary(tmp_path, binary, saved):
    heard = []
    found = corelab.evolve(tmp_path / "run", FOES, time_limit=1, on_score=lambda *pair: heard.append(pair))
    assert found.file.read_text(encoding="utf-8") == found.warrior.source
    assert found.warrior.hill == corelab.Hill("nano")
    assert heard == found.history and heard[-1][1] == found.score
    again = binary("evolve", "--output", "run", "--against", *saved(FOES), "--time-limit", "0.5", "--json")
    assert again["resumed"] and again["history"][0]["score"] == heard[0][1]


def test_it_starts_from_warriors_on_a_hill_of_ones_own(tmp_path):
    hill = corelab.Hill("weekend", base="nano", core_size=160)
    start = [corelab.assemble(text, hill) for text in ("dat 0\nend 9", ";name Drip\ntop mov 2, <2\njmp top\ndat 0, -3")]
    with pytest.warns(UserWarning, match=r"left out start\[0\]"):
        found = corelab.evolve(tmp_path, [start[1]], time_limit=0.5, start=start)
    assert found.warrior.hill == hill and "Bred from Drip" in found.warrior.source


def test_an_exception_in_on_score_ends_the_run_and_keeps_it(tmp_path):
    with pytest.raises(ZeroDivisionError):
        corelab.evolve(tmp_path, FOES, time_limit=600, from_nothing=True, on_score=lambda *_: 1 / 0)
    assert corelab.assemble(tmp_path / "best.red").hill == corelab.Hill("nano")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"time_limit": float("nan")}, "time_limit must be above zero"),
        ({"objective": "ties"}, "write points, wins or worst"),
        ({"start": FOES, "from_nothing": True}, "cannot go with from_nothing"),
        ({"opponents": []}, "there are no opponents"),
    ],
)
def test_bad_arguments_are_named(tmp_path, arguments, message):
    with pytest.raises(ValueError, match=message):
        corelab.evolve(tmp_path, hill="nano", **arguments)


def test_a_hill_is_no_place_for_a_run(tmp_path, binary):
    binary("hill", "club", "--hill", "nano", "--json")
    with pytest.raises(ValueError, match="club is a hill"):
        corelab.evolve(tmp_path / "club", FOES)
