"""From the bytes of a pack's files to its layer: text, TOML data, sprites, the manifest and the digest."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any, Final, Literal
from unicodedata import normalize

from msgspec import Struct

from undercroft.model import limits
from undercroft.model.encodings import plain_text
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import FrozenDict, freeze
from undercroft.model.style import Style
from undercroft.model.validation import is_sprite
from undercroft.packs.diagnostics import Diagnostic
from undercroft.packs.folder import MANIFEST, PackFiles, table_files
from undercroft.packs.layer import MAX_ITEMS, PackLayer
from undercroft.packs.pack import Pack
from undercroft.packs.room_files import meaningful_lines
from undercroft.packs.schema_errors import schema_errors
from undercroft.packs.table_checks import KeyChecks

PACK_FORMAT: Final = 1
#: Keys in one dotted name. The time that `tomllib` takes grows with the square of their number.
_LONG_DOTTED_KEY: Final = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){32}""",
    re.MULTILINE,
)


class PackManifest(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal["undercroft-pack"]
    version: Literal[1]
    name: str
    description: str = ""
    authors: tuple[str, ...] = ()
    license: str = ""
    replaces: tuple[str, ...] = ()
    blank: bool = False


def parse(snapshot: PackFiles, styles: tuple[Style, ...]) -> tuple[PackLayer, list[Diagnostic]]:
    """The layer has all that could be read."""
    blank = PackLayer(folder=snapshot.folder)
    problems = list(snapshot.problems)
    texts, tables, sprites = {}, {}, {}
    for file, data in snapshot.files.items():
        try:
            if file.endswith(".png"):
                sprites[file] = _sprite(data)
            elif file.endswith(".toml"):
                text = plain_text(data)
                tables[file], texts[file] = bounded_toml(text), text
            else:
                texts[file] = plain_text(data)
        except UndercroftError as error:
            problems.append(Diagnostic(blank.path(file), 1, 1, str(error)))
        except tomllib.TOMLDecodeError as error:
            problems.append(_syntax_problem(blank.path(file), text, str(error)))
    layer = blank.__replace__(texts=FrozenDict(texts), tables=FrozenDict(tables), sprites=FrozenDict(sprites))
    faults: list[Diagnostic] = []
    for file, table in tables.items():
        _check_values(KeyChecks(faults, file), table)
    for fault in faults:
        layer = layer.without(fault.path, fault.keys)
    tables = {file: freeze(table) for file, table in layer.tables.items()}
    if (manifest := tables.pop(MANIFEST, None)) is not None:
        manifest_faults = _manifest_faults(manifest, styles)
        faults += manifest_faults
        # Even in a faulty manifest: laid on the built-in content, a blank pack's tables would all seem wrong.
        layer = layer.__replace__(blank=manifest.get("blank") is True)
        if not manifest_faults:
            layer = layer.__replace__(name=manifest["name"], replaces=manifest.get("replaces", ()))
    layer = layer.__replace__(tables=FrozenDict(tables))
    problems += map(Pack(styles, layer).locate, faults)
    return layer.__replace__(digest=_digest(layer)), problems


def _sprite(data: bytes) -> bytes:
    if not is_sprite(data):
        raise UndercroftError(
            f"a sprite is a whole PNG file of at most {limits.MAX_SPRITE_SIDE} pixels a side and "
            f"{limits.MAX_SPRITE_BYTES:,} bytes. Export it again; a tile is 16 x 16."
        )
    return data


def bounded_toml(text: str) -> dict[str, Any]:
    too_deep = UndercroftError(f"tables and lists may nest {limits.MAX_NESTING} deep. Flatten them.")
    if _LONG_DOTTED_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:
        raise UndercroftError("a number here has thousands of digits. Shorten it.") from None
    level: list[Any] = [data]
    for _ in range(limits.MAX_NESTING + 1):
        holders = [holder for holder in level if isinstance(holder, dict | list)]
        level = [
            item for holder in holders for item in (holder.values() if isinstance(holder, dict) else holder)
        ]
    if level:
        raise too_deep
    return data


def _syntax_problem(path: str, text: str, message: str) -> Diagnostic:
    cause, _, place = message.rpartition(" (at ")
    line, column = map(int, re.findall("[0-9]+", place) or (text.rstrip().count("\n") + 1, 1))
    if re.search("twice|overwrite|Duplicate", cause):
        fix = "Write each key and each [heading] once."
    else:
        fix = 'Write key = value, with text in "straight quotes" and comments after #.'
    return Diagnostic(path, line, column, f"this is not TOML: {cause[:200]}. {fix}")


def _check_values(at: KeyChecks, value: Any) -> None:
    """Note what TOML can hold, and a level or its dice cannot."""
    if isinstance(value, dict | list) and len(value) > MAX_ITEMS:
        at.note(f"a table or a list may have {MAX_ITEMS:,} entries. Shorten it.")
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not (0 < len(key) <= limits.MAX_NAME and key.isprintable()):
                at[key].note(f"write a key of 1 to {limits.MAX_NAME} printable characters.")
            else:
                _check_values(at[key], item)
    elif isinstance(value, str):
        if len(value) > limits.MAX_TEXT:
            at.note(f"text may have {limits.MAX_TEXT:,} characters. Shorten it.")
    elif not isinstance(value, int | float):
        at.note("nothing in a pack is a date or a time. Put it in quotes.")
    elif not abs(value) <= limits.MAX_NUMBER:
        at.note(f"{quote(value)} is out of range. Write a number no further from 0 than 2^53.")


def _manifest_faults(manifest: Mapping[str, Any], styles: tuple[Style, ...]) -> list[Diagnostic]:
    at, version = KeyChecks([], MANIFEST), manifest.get("version")
    if isinstance(version, int) and version > PACK_FORMAT:
        fix = f"Upgrade Undercroft, or write version = {PACK_FORMAT}: it is the format's, not the pack's."
        at["version"].note(f"this release reads packs up to version {PACK_FORMAT}. {fix}")
        return at.problems
    at.problems += schema_errors(MANIFEST, manifest, PackManifest)
    name, replaces = manifest.get("name"), manifest.get("replaces")
    if isinstance(name, str) and not 0 < len(name.strip()) <= limits.MAX_NAME:
        at["name"].note(f"write a name of 1 to {limits.MAX_NAME} characters.")
    if replaces and manifest.get("blank") is True:
        at["replaces"].note("a blank pack has nothing to replace. Remove the key.")
    elif isinstance(replaces, tuple):
        parts = [part for part in replaces if isinstance(part, str)]
        at["replaces"].know("built-in part", parts, _replaceable(styles))
    return at.problems


def _replaceable(styles: tuple[Style, ...]) -> list[str]:
    """Kinds, tiles and rows of coded rooms always stay, for the code refers to them by name."""
    folders = {f"{style.name}/rooms": style.data for style in styles}
    rooms = [
        f"{name}/{path.relative_to(data / 'rooms').as_posix()}"
        for name, data in folders.items()
        if data
        for path in (data / "rooms").rglob("*")
    ]
    kept = ("kinds.toml", "tiles.toml", "rooms.toml")
    tables = [file for file in table_files(styles) if not file.endswith(kept)]
    return [*sorted(folders), *tables, *sorted(rooms)]


def _digest(layer: PackLayer) -> str:
    """Comments, blank lines, line ends, encodings and the folder's own path make no difference to it."""
    rooms = {
        normalize("NFC", file): [line for _, line in meaningful_lines(text)]
        for file, text in layer.texts.items()
        if file.endswith(".txt")
    }
    sprites = {file: hashlib.sha256(png).hexdigest() for file, png in layer.sprites.items()}
    left_out = "all" if layer.blank else sorted(layer.replaces)
    content = json.dumps([layer.name, left_out, layer.tables, rooms, sprites])
    return hashlib.sha256(content.encode()).hexdigest()[:16]
