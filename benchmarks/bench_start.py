"""A text map from a cold start: a new process, by the clock on the wall."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import undercroft
from benchmarks.yardstick import Result

RUNS = 21
#: Reports the command's peak memory from a small parent, since a child starts with its parent's peak.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure() -> Iterator[Result]:
    compileall.compile_dir(Path(undercroft.__file__).parent, quiet=1)  # as installing does
    for style in ("dungeon", "caves"):
        command = [sys.executable, "-m", "undercroft", "generate", style, "--seed", "42", "--depth", "6"]
        taken = median(seconds(command) for _ in range(RUNS))
        yield Result(f"{style} text map from a cold start", taken, "s", "under 0.25")
        if os.name == "posix":
            peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))
            megabytes = peak / 10**6 * (1 if sys.platform == "darwin" else 1024)
            yield Result(f"{style} text map, peak memory", megabytes, "MB", "under 60")
