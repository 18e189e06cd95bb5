"""The level files. A level that is accepted must also survive being saved and read again."""

from functools import partial
from importlib import import_module
from pathlib import Path

from fuzz.target import Target
from undercroft import UndercroftError
from undercroft.formats.level_json import from_dict
from undercroft.formats.registry import FORMATS

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "levels"


def parse(name: str, data: bytes) -> None:
    reader = import_module(f"undercroft.formats.{FORMATS[name].module}")
    for level in reader.read(data, FIXTURES / "fuzzed"):
        try:
            again = from_dict(level.to_dict())
        except UndercroftError as error:
            raise AssertionError("an accepted level cannot be read back") from error
        assert (again, again.fingerprint) == (level, level.fingerprint)
        str(level).encode()


def samples(name: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(FIXTURES.glob(f"*.{name}"))]


TARGETS = {
    name: Target(partial(parse, name), partial(samples, name)) for name in FORMATS if FORMATS[name].module
}
