import os
import pickle
from contextlib import closing

import psutil
import pytest

import undercroft as uc
from undercroft.batch.workers import dispatch, serialise
from undercroft.batch.workers.dispatch import BACKLOG, Dispatcher
from undercroft.formats.faults import warn

RANGES = [range(start, start + 3) for start in range(0, 30, 3)]


def process_id(seeds):
    return os.getpid()


def test_a_killed_worker_is_replaced_and_its_seeds_are_done_again(tmp_path):
    def job(seeds):
        if 12 in seeds and not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            psutil.Process().kill()
        return list(seeds)

    assert list(Dispatcher(2).map(job, RANGES)) == list(map(list, RANGES))
    assert (tmp_path / "died").exists()


def test_what_a_job_reads_and_prints_is_not_among_the_messages():
    def job(seeds):
        os.write(1, b"noise")
        return os.read(0, 9), list(seeds)

    assert list(Dispatcher(2).map(job, RANGES)) == [(b"", list(seeds)) for seeds in RANGES]


def test_a_workers_warning_is_given_to_the_caller():
    with pytest.warns(UserWarning, match="too easy"):
        assert list(Dispatcher(2).map(lambda _: warn("too easy", UserWarning), RANGES[:1])) == [None]


def test_seeds_that_kill_every_worker_are_named():
    with pytest.raises(uc.UndercroftError, match="3 worker processes died on seeds 0-2"):
        list(Dispatcher(2).map(lambda seeds: os._exit(1), RANGES[:1]))


def test_little_is_handed_out_ahead_and_closing_ends_the_workers():
    handed = []
    endless = (handed.append(start) or range(start, start + 1) for start in range(10**9))
    with closing(Dispatcher(2).map(lambda seeds: os.getpid(), endless)) as results:
        workers = {next(results) for _ in range(20)}
    assert len(handed) < 20 + 2 * BACKLOG
    assert os.getpid() not in workers and not any(map(psutil.pid_exists, workers))


def test_left_to_choose_it_starts_workers_only_for_a_long_job(monkeypatch):
    monkeypatch.setattr(dispatch, "_cores", lambda: 2)
    monkeypatch.setattr(dispatch, "SECONDS_ALONE", 10**6)
    assert set(Dispatcher(None).map(process_id, RANGES)) == {os.getpid()}
    monkeypatch.setattr(dispatch, "SECONDS_ALONE", 0)
    assert os.getpid() not in set(Dispatcher(None).map(lambda seeds: os.getpid(), RANGES))


def test_a_worker_of_another_version_refuses_the_job():
    _, job = pickle.loads(serialise.wrap(len))
    outcome = serialise.perform(pickle.dumps(("0.0.1 (generator 0, rules 0)", job)), range(3))
    with pytest.raises(uc.UndercroftError, match=r"the job is from 0\.0\.1"):
        serialise.result_of(outcome)


def test_an_error_that_cannot_be_pickled_still_arrives_with_its_traceback():
    class FussyError(Exception):
        def __init__(self, first, second):
            super().__init__(f"{first} and {second}")

    def job(seeds):
        raise FussyError(1, 2)

    with pytest.raises(RuntimeError, match="FussyError: 1 and 2") as caught:
        serialise.result_of(serialise.perform(serialise.wrap(job), range(3)))
    assert "in job" in caught.value.__notes__[0]
