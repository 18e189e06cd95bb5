"""Other people's maps, and mappings. The mapping that an error suggests must open its map."""

import tomllib
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from fuzz.target import Target
from undercroft import UndercroftError, from_grid
from undercroft.formats.decoding import toml_of
from undercroft.formats.level_json import from_dict
from undercroft.formats.mapped.mapping import mapping_from
from undercroft.formats.mapped.reading import levels_of
from undercroft.formats.mapped.survey import survey
from undercroft.styles import STYLES

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures" / "mapped"
READERS = {
    "tmx": "from_tiled:read",
    "ldtk": "from_ldtk:read",
    "csv": "grids:read_csv",
    "txt": "grids:read_text",
}


def parse_map(reader: str, data: bytes) -> None:
    sources = resolve_name(f"undercroft.formats.mapped.{reader}")(data, FIXTURES / "fuzzed")
    text = survey(sources, STYLES)
    try:
        mapping = mapping_from(tomllib.loads(text[text.index("\n[mapping]") :])["mapping"])
        for level in levels_of(sources, mapping, None, STYLES):
            assert from_dict(level.to_dict(), STYLES) == level
    except UndercroftError as error:
        raise AssertionError("the suggested mapping does not work") from error


def parse_mapping(data: bytes) -> None:
    table = toml_of(data)
    from_grid(["S.kD^G", "##H###"], table.get("mapping", table))


def samples(extension: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(FIXTURES.glob(f"*.{extension}"))]


TARGETS = {"mapping": Target(parse_mapping, partial(samples, "toml"))} | {
    f"mapped_{name}": Target(partial(parse_map, reader), partial(samples, name))
    for name, reader in READERS.items()
}
