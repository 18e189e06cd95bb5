"""`undercroft search` and `undercroft dataset`, with real signals and a real terminal."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.command import python, undercroft
from tests.systems import WINDOWS, not_on_windows
from undercroft.batch import load_dataset, search, write_dataset
from undercroft.cli import progress

START = """
import signal
from undercroft.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


@contextmanager
def started(*arguments, stderr=subprocess.PIPE):
    """As a shell starts it: at the head of a process group, and hearing Ctrl-C."""
    command = [sys.executable, "-c", START, *map(str, arguments)]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    group = None if WINDOWS else 0
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=stderr, text=True, process_group=group, env=environment
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_search_shows_ten_matches_and_how_to_get_the_next():
    where = ("search", "caves", "--where", "dark and flooded and graveyard")
    code, out, err = undercroft(*where, "--jobs", 1)
    assert code == 0 and re.fullmatch(r"([A-Z]{3}-[A-Z]{3}-[A-Z]{3}  depth [5-8]\n){10}", out)
    rest = undercroft(*where, "--jobs", 1, *err.split("To resume:")[1].split()).out
    assert (out + rest).splitlines() == list(map(str, search("caves", where[-1], limit=20)))


def test_named_seeds_are_searched_to_the_end():
    code, out, err = undercroft("search", "caves", "--where", "dark", "--where", "moai", "--seeds", "10-99")
    expected = list(map(str, search("caves", ["dark", "moai"], seeds=range(10, 100))))
    assert (code, out.splitlines()) == (0, expected) and len(expected) > 10
    assert err.startswith(f"{len(expected)} matches in 90 seeds") and "resume" not in err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--where", "drak"], "Did you mean 'dark'?\n  drak\n  ^^^^\n"),
        (["--where", "dark", "--jobs", "0"], "jobs cannot be 0"),
        (["--where", "dark", "--seeds", "9-1"], "runs backwards"),
    ],
)
def test_bad_input_exits_2(arguments, words):
    code, out, err = undercroft("search", "caves", *arguments)
    assert (code, out) == (2, "") and words in err


@not_on_windows("sends Ctrl-C only to a whole console, the tests included")
def test_ctrl_c_keeps_what_was_found_and_says_where_to_resume():
    where = "dark and flooded"
    with started("search", "caves", "--where", where, "--seeds", "0-999999999", "--jobs", 2) as process:
        out = process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        out, err = out + process.stdout.read(), process.stderr.read()
        assert process.wait() == 130
    resume = int(re.fullmatch(r".* To resume: --seeds (\d+)-999999999\n+", err)[1])
    assert out.splitlines() == list(map(str, search("caves", where, seeds=range(resume))))


def test_a_closed_pipe_ends_a_search_quietly():
    with started("search", "caves", "--where", "dark", "--seeds", "0-999999999") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == "" and process.wait() != 0


@not_on_windows("has no pseudo-terminals that Python can open")
def test_a_terminal_gets_a_bar_and_the_matches_stay_on_standard_output():
    screen, terminal = os.openpty()
    with started("search", "caves", "--where", "alien_ship", "--seeds", "0-99", stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as display:
            while block := display.read(4096):
                shown += block
        out = process.stdout.read()
    assert re.search(r"━.* 100 of 100 seeds, [\d,.]+ a second, 0:00:00 left", shown.decode())
    assert out.splitlines() == list(map(str, search("caves", "alien_ship", seeds=range(100))))


def test_a_log_gets_lines_whose_rate_leaves_out_an_earlier_runs_seeds(monkeypatch, capsys):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    meter = progress.Meter(10_000)
    meter.inherit(4000)
    meter(4001)
    monkeypatch.setattr(time, "monotonic", lambda: 20)
    meter(5000)
    assert capsys.readouterr().err == "5,000 of 10,000 seeds, 50 a second, 0:01:40 left\n"


def test_a_killed_data_set_leaves_no_worker_and_resumes_to_the_same_rows(tmp_path):
    command = ("dataset", "caves", "--seeds", "0-119", "--depth", 1, "--shard-levels", 4)
    with started(*command, "-o", tmp_path / "killed", "--jobs", 2) as process:
        while process.poll() is None and not any(tmp_path.glob("killed/*/000001-*.parquet")):
            time.sleep(0.01)
        workers = psutil.Process(process.pid).children()
        process.kill()
        # The workers share its standard error, which ends only when the last of them has.
        killed = 1 if WINDOWS else -signal.SIGKILL
        assert (process.stderr.read(), process.wait(), len(workers)) == ("", killed, 2)
    resumed = undercroft(*command, "-o", tmp_path / "killed", "--jobs", 1)
    assert 4 <= int(re.match(r"Resuming: (\d+) of 120 seeds", resumed.err)[1]) < 120
    assert re.fullmatch(r".*killed: 120 levels \(\d+ train, \d+ test\)\n", resumed.out)
    write_dataset("caves", range(120), tmp_path / "whole", depth=1)
    assert list(load_dataset(tmp_path / "killed")) == list(load_dataset(tmp_path / "whole"))


def test_nothing_heavy_is_imported_until_it_is_needed():
    script = """
import sys, undercroft.batch.stats
assert not [name for name in sys.modules if name.startswith("undercroft.batch.searching")]
from undercroft.batch import *
next(search("caves", "dark"))
print(*{"pyarrow", "distributed", "numpy", "rich", "cloudpickle"} & sys.modules.keys())
"""
    assert python("-c", script) == (0, "\n", "")
