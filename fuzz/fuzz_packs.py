"""Loading a pack and making levels from it. An input is one file's name, a line end and its bytes."""

import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import undercroft as uc
from fuzz.target import Target
from undercroft.formats.level_json import from_dict
from undercroft.model.frozen import FrozenDict
from undercroft.packs.folder import PackFiles, snapshot, table_files
from undercroft.packs.layer import PackLayer
from undercroft.packs.loading import read
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe
from undercroft.styles import STYLES, style_named

ROOT = Path(__file__).parent.parent
FIXTURE = ROOT / "tests" / "fixtures" / "packs" / "version-1"
BOTH = tuple(STYLES.values())
TABLES = table_files(BOTH)
FILES = snapshot(str(FIXTURE), BOTH).files
#: The two example games are of different styles, and so make one blank pack.
GAMES = {
    file: content
    for game in ("skyway", "clockvault")
    for file, content in snapshot(str(ROOT / "examples" / "games" / game), BOTH).files.items()
}


def parse(data: bytes, base: Mapping[str, bytes] = FILES) -> None:
    name, _, content = data.partition(b"\n")
    if (file := name.decode("latin-1")) not in (*base, *TABLES):
        return
    style = "caves" if file.startswith("caves") else "dungeon"
    files = {other: text for other, text in base.items() if other.startswith((style, "pack"))}
    pack, problems = read(PackFiles("fuzzed", FrozenDict(files | {file: content})), BOTH)
    for problem in problems:
        assert problem.line >= 1 <= problem.column and str(problem).isprintable()
    if problems:
        return
    seed = zlib.crc32(data)
    features = pack.features(style)
    force = features[seed // 99 % len(features)] if features else ()
    run = Recipe(style_named(style), force=force, pack=pack).run(seed)
    for depth in (1, run.depths[seed % len(run.depths)]):
        try:
            level = run.level(depth)
        except uc.UndercroftError as error:
            # A breakdown that was caught only as a last resort should have been refused by name.
            if error.__cause__:
                raise error.__cause__ from None
            raise
        assert uc.prove(level).status == "finishable"
        try:
            assert from_dict(level.to_dict(), STYLES) == level
        except uc.UndercroftError as error:
            raise AssertionError("a level made from a pack cannot be saved") from error


def samples() -> list[bytes]:
    paths = {file: Pack(BOTH, PackLayer()).builtin_path(file) for file in TABLES}
    builtin = [(file, path.read_bytes()) for file, path in paths.items() if path]
    return [file.encode() + b"\n" + content for file, content in [*FILES.items(), *builtin]]


def blank_samples() -> list[bytes]:
    return [file.encode() + b"\n" + content for file, content in GAMES.items() if not file.endswith(".png")]


TARGETS = {"packs": Target(parse, samples), "blank_packs": Target(partial(parse, base=GAMES), blank_samples)}
