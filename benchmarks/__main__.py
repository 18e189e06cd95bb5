"""Run every `bench_*` module here, or those named on the command line. Each has `measure()`."""

import pkgutil
import platform
import sys
from importlib import import_module

import benchmarks
from benchmarks.yardstick import loop_seconds
from undercroft._mode import is_compiled


def main(chosen: list[str]) -> None:
    modules = [module.name for module in pkgutil.iter_modules(benchmarks.__path__)]
    names = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]
    if strangers := [name for name in chosen if name not in names]:
        sys.exit(f"There is no benchmark {strangers[0]!r}. Choose from: {', '.join(names)}.")
    mode = "compiled" if is_compiled() else "uncompiled"
    print(f"Python {platform.python_version()}, {mode}; one loop takes {loop_seconds():.2f} s")
    for name in chosen or names:
        for result in import_module(f"benchmarks.bench_{name}").measure():
            figure = f"{result.value:,.0f}" if result.value >= 100 else f"{result.value:.3g}"
            target = f"  (target: {result.target})" if result.target else ""
            print(f"{result.name:<58}{figure:>11} {result.unit}{target}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
