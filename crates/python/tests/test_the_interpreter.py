"""Signals, threads and forks. Each runs in an interpreter of its own, so that a hang or a crash fails only its test."""

import subprocess
import sys
import textwrap

import pytest

PRELUDE = """
import multiprocessing, os, signal, threading, time
import corelab
from corelab import Hill, battle, scores
imp = corelab.assemble("mov 0, 1")
idle = corelab.assemble("jmp 0")
endless = Hill(cycles=2**31 - 1)
nano = corelab.bundled("nano")
"""


def output_of(script):
    command = [sys.executable, "-W", "error", "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize(
    "call",
    [
        "battle([imp, imp], rounds=10**9)",
        "battle([idle] * 36, endless, rounds=1)",
        "battle([idle] * 36, endless, rounds=1, by_round=True)",
        "battle([idle] * 2, Hill(cycles=2**31 - 1, read_limit=400), rounds=1)",
        "battle([idle] * 2, Hill(cycles=1, core_size=2**20), rounds=10**6, by_round=True)",
        "scores([idle] * 1000, [idle], endless)",
        "scores(nano * 20_000, nano * 10, every_placement=True)",
    ],
)
def test_ctrl_c_ends_a_call_and_the_next_one_works(call):
    # The timer's thread can raise the signal only if the call has released the GIL.
    script = f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(battle([imp, imp], "nano", rounds=3).ties)
    """
    assert output_of(script) == "[3, 3]"


def test_a_long_call_holds_up_neither_another_thread_nor_the_exit():
    script = """
        threading.Thread(target=battle, args=([idle] * 36, endless), daemon=True).start()
        time.sleep(0.2)
        print(battle([imp, imp], "nano", rounds=500, by_round=True).ties)
    """
    assert output_of(script) == "[500, 500]"


def test_a_daemon_thread_may_be_between_calls_at_the_exit():
    script = """
        def fight():
            while True:
                battle([imp, imp], "nano", rounds=1)

        threading.Thread(target=fight, daemon=True).start()
        time.sleep(0.2)
        print("leaving")
    """
    assert output_of(script) == "leaving"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Python does not fork")
def test_a_forked_child_of_a_parent_that_has_played():
    script = """
        def score(warrior):
            return scores([warrior], rounds=30, threads=2)[0]

        expected = scores(nano[:4], rounds=30, threads=2).tolist()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(score, nano[:4]) == expected)
    """
    assert output_of(script) == "True"


def test_deep_source_on_a_thread_with_a_small_stack():
    script = """
        # Python's least, or the system's where that is more, as it is on ARM Linux.
        system_least = os.sysconf("SC_THREAD_STACK_MIN") if hasattr(os, "sysconf") else 0
        threading.stack_size(max(32 * 1024, system_least))
        source = "for 1\\n" * 60 + "dat " + "(-" * 60 + "1" + ")" * 60 + "\\nrof" * 60
        threading.Thread(target=lambda: print(corelab.assemble(source).code[0].b)).start()
    """
    assert output_of(script) == "1"
