"""Fuzz one parser: `python -m fuzz TARGET [libFuzzer's flags]`, after `pip install atheris`.

A target is an entry in the `TARGETS` of a module named `fuzz_*.py` in this folder. Any exception but an
`UndercroftError` is a fault: the run stops, and the input is saved in the current folder as `crash-*`.
"""

import pkgutil
import sys
import tempfile
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

from fuzz.target import Target, reworded

# Before imports are instrumented: `UNDERCROFT_PURE=1` adds a finder, which must not come ahead of atheris's.
from undercroft import UndercroftError

DEFAULT_FLAGS = ["-max_total_time=60", "-timeout=10", "-rss_limit_mb=1024", "-print_final_stats=1"]


def all_targets() -> dict[str, Target]:
    targets: dict[str, Target] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.startswith("fuzz_"):
            targets |= import_module(f"fuzz.{module.name}").TARGETS
    return targets


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changes to bytes seldom leave JSON or XML that parses, so most changes are to whole words."""
    return atheris.Mutate(data, most) if seed % 4 == 0 else reworded(data, seed)[:most]


def main() -> None:
    with atheris.instrument_imports(include=["undercroft"], enable_loader_override=False):
        targets = all_targets()
        if len(sys.argv) < 2 or sys.argv[1] not in targets:
            sys.exit(f"Usage: python -m fuzz {'|'.join(targets)} [-max_total_time=60]")
        target = targets[sys.argv[1]]
        warnings.simplefilter("ignore")
        samples = list(target.samples())
        # Parsers are imported on first use, which must be while imports are instrumented.
        for sample in samples:
            target.parse(sample)

    def attempt(data: bytes) -> None:
        with suppress(UndercroftError):
            target.parse(data)

    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([sys.argv[0], *DEFAULT_FLAGS, *sys.argv[2:], corpus], attempt, custom_mutator=mutate)
        atheris.Fuzz()


main()
