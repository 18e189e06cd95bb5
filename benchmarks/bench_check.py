"""Full checks of the side-scrolling levels and varied heroes of `bench_heroes`.

`python -m benchmarks.bench_check COUNT` measures fewer.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator

import undercroft as uc
from benchmarks.bench_heroes import LEVELS, random_level
from benchmarks.yardstick import Result, loop_seconds


def measure(count: int = LEVELS) -> Iterator[Result]:
    timed = []
    for level in map(random_level, range(count)):
        start = time.process_time()
        timed.append((uc.check(level), (time.process_time() - start) / loop_seconds()))
    loops = [spent for _, spent in timed]
    yield Result("side-scrolling checks, varied heroes", count / sum(loops), "checks per loop", "5")
    won = [spent for report, spent in timed if report.proof.status == "finishable"]
    yield Result("  of finishable levels alone", len(won) / sum(won), "checks per loop")
    yield Result("  the slowest", max(loops), "loops")
    yield Result("  cut short", sum(not report.complete for report, _ in timed), "levels")
    found = Counter((each.kind, each.status) for report, _ in timed for each in report.findings)
    for (kind, status), number in sorted(found.items()):
        yield Result(f"  {kind}, {status}", number, "findings")


if __name__ == "__main__":
    for result in measure(int(sys.argv[1])):
        print(f"{result.name:<40}{result.value:8.1f} {result.unit}")
