"""A real scheduler and real workers, each a process of its own."""

import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import undercroft as uc
from tests.command import undercroft
from undercroft.batch import load_dataset, search, write_dataset
from undercroft.batch.workers import cluster, serialise
from undercroft.games import STARTER_FOLDER


@contextmanager
def node(folder, *scheduler):
    command = [sys.executable, Path(__file__).with_name("node.py"), *scheduler]
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    address = process.stdout.readline().strip()
    assert address.startswith("tcp://127.0.0.1:")
    return address


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(tmp_path, caplog, monkeypatch):
    """One story, since a cluster takes seconds to start."""
    folder = shutil.copytree(STARTER_FOLDER, tmp_path / "pack")
    pack = uc.load_pack(folder)
    with ExitStack() as running:
        scheduler = running.enter_context(node(tmp_path))
        address = address_of(scheduler)
        workers = [running.enter_context(node(tmp_path, address)) for _ in range(2)]
        assert len(set(map(address_of, workers))) == 2

        command = (
            "search",
            "dungeon",
            "--where",
            "fairy_ring and sporeling(poisonous) and truffle and tile(mycelium)",
            "--seeds",
            "0-29",
            "--depth",
            "2",
        )
        alone = undercroft(*command, "--pack", folder, "--jobs", 1)
        assert undercroft(*command, "--pack", folder, "--scheduler", address).out == alone.out != ""

        shutil.rmtree(folder)  # A worker on another machine would not have it either.
        arguments = {"depth": 2, "shard_levels": 4, "pack": pack}
        write_dataset("dungeon", range(40), tmp_path / "alone", **arguments)
        write_dataset("dungeon", range(40), tmp_path / "shared", scheduler=address, **arguments)
        assert list(load_dataset(tmp_path / "shared")) == list(load_dataset(tmp_path / "alone"))

        with monkeypatch.context() as elsewhere:
            elsewhere.setattr(serialise, "PYTHON", "3.0")
            assert list(search("caves", "width > 1", seeds=range(1), depth=1, scheduler=address))
            elsewhere.delattr(cluster.ClusterPool, "submit")
            with pytest.raises(uc.UndercroftError, match=r"worker has Python 3\.\d\d, .* for Python 3\.0"):
                list(search("caves", lambda level: True, scheduler=address))

        doomed, stuck = workers[0], tmp_path / "stuck"

        def is_wide(level, doomed=doomed.pid):
            if os.getpid() == doomed:
                stuck.touch()
                time.sleep(600)
            return level.width > 40

        def kill_once_stuck():
            while not stuck.exists() and doomed.poll() is None:
                time.sleep(0.01)
            doomed.kill()

        killer = running.enter_context(ThreadPoolExecutor()).submit(kill_once_stuck)
        running.callback(doomed.kill)
        arguments = {"seeds": range(40), "depth": 2, "pack": pack}
        matches = list(search("dungeon", is_wide, scheduler=address, **arguments))
        assert stuck.exists() and killer.result() is None
        assert matches == list(search("dungeon", is_wide, **arguments)) != []

        with pytest.raises(uc.UndercroftError, match=r"The cluster at .* failed"):
            list(search("caves", "dark", scheduler=address, progress=lambda done: scheduler.kill()))
        assert not any(record.exc_info for record in caplog.records)


def test_a_worker_that_joins_with_another_python_does_not_run_the_code(monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(serialise, "PYTHON", "3.0")
        by_value, by_name = serialise.wrap(lambda seeds: pytest.fail("it ran")), serialise.wrap(len)
    assert serialise.result_of(serialise.perform(by_name, range(3))) == 3
    with pytest.raises(uc.UndercroftError, match="same version of Python"):
        serialise.result_of(serialise.perform(by_value, range(3)))


def test_a_scheduler_that_is_not_there_gets_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        code, out, err = undercroft("search", "caves", "--where", "dark", "--scheduler", address)
    assert (code, out) == (2, "")
    assert err.startswith(f"Error: Cannot reach a Dask scheduler at '{address}'")


def test_a_missing_extra_names_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, err = undercroft("search", "caves", "--where", "dark", "--scheduler", "tcp://127.0.0.1:8786")
    assert code == 2 and 'pip install ".[cluster]"' in err
