"""Finding and reading a pack's files: within its folder, within the limits, and no more often than needed."""

import os
import re
import stat
import time
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.style import Style
from undercroft.packs.diagnostics import Diagnostic, nearest
from undercroft.packs.pack import rules_of

MANIFEST: Final = "pack.toml"
_ROOMS_OR_SPRITE: Final = re.compile(r"rooms/.+\.txt|sprites/.+\.png", re.DOTALL)
#: What is plainly meant for people or for other programs.
_BYSTANDER: Final = re.compile(
    r"[._].*|.*(\.md|~)|(readme|licen[cs]e|copying|changelog|credits)(\.txt)?|thumbs\.db|desktop\.ini", re.I
)

MAX_ENTRIES: Final = 2_000
MAX_FOLDER_DEPTH: Final = 8
MAX_FILE_BYTES: Final = 2**20
MAX_PACK_BYTES: Final = 16 * 2**20
#: Some disks keep times only this finely, so a file that is younger could change and keep its time.
_CLOCK_GRAIN_NS: Final = 3 * 10**9


class Entry(NamedTuple):
    """A file in the folder, with what shows whether it has changed."""

    file: str
    #: Why it cannot be read, if it cannot.
    obstacle: str = ""
    size: int = 0
    changed: int = 0
    identity: tuple[int, ...] = ()


class PackFiles(NamedTuple):
    folder: str
    files: Mapping[str, bytes]
    problems: tuple[Diagnostic, ...] = ()


def table_files(styles: tuple[Style, ...]) -> list[str]:
    return [f"{style.name}/{name}.toml" for style in styles for name in rules_of(style).tables]


def is_content(file: str, styles: tuple[Style, ...]) -> bool:
    folder, _, rest = file.partition("/")
    own = tuple(style for style in styles if style.name == folder)
    return file in (MANIFEST, *table_files(own)) or bool(own and _ROOMS_OR_SPRITE.fullmatch(rest))


def folder_named(path: object) -> str:
    """The folder that a user's argument means. The manifest's own path will do."""
    if not isinstance(path, str | os.PathLike) or not os.fsdecode(path):
        raise UndercroftError(f"{quote(path)} is not a pack. Give its folder's path, or load_pack's result.")
    folder = os.fsdecode(path)
    if os.path.basename(folder) == MANIFEST:  # noqa: PTH119
        folder = str(Path(folder).parent)
    if not os.path.isdir(folder):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        fix = "Check the path, or start a pack with `undercroft pack new`."
        raise UndercroftError(f"There is no pack folder at {printable(folder)[:300]}. {fix}")
    if not os.path.lexists(f"{folder}/{MANIFEST}"):
        fix = "Name the folder that has one, or start a pack with `undercroft pack new`."
        raise UndercroftError(f"{printable(folder)} is not a pack: it has no {MANIFEST}. {fix}")
    return folder


def snapshot(folder: str, styles: tuple[Style, ...]) -> PackFiles:
    """The pack's files as they are now. Files that have not changed in a while are not read twice."""
    entries = tuple(walk(folder, (MANIFEST, *(style.name for style in styles))))
    settled = all(entry.changed < time.time_ns() - _CLOCK_GRAIN_NS for entry in entries)
    return (_read_once if settled else _read)(folder, entries, styles)


def walk(folder: str, only: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Each file under the folder, or under `only` these names in it, in a fixed order."""
    waiting, seen = [""], 0
    while waiting:
        within = waiting.pop()
        try:
            with os.scandir(f"{folder}/{within}") as listing:
                found = [entry for entry in listing if within or not only or entry.name in only]
        except OSError as problem:
            yield Entry(within, f"cannot be read: {problem.strerror}. Check its permissions.")
            continue
        for entry in sorted(found, key=lambda entry: entry.name):
            if _BYSTANDER.fullmatch(entry.name):
                continue
            if (seen := seen + 1) > MAX_ENTRIES:
                yield Entry(within, f"a pack may have {MAX_ENTRIES:,} files and folders. Move the rest out.")
                return
            if described := _describe(folder, within + entry.name, entry):
                yield described
            else:
                waiting.append(f"{within}{entry.name}/")


def _describe(folder: str, file: str, entry: os.DirEntry[str]) -> Entry | None:
    """Nothing, for a folder to go into."""
    try:
        if entry.is_symlink() or os.name == "nt":  # A junction is no symlink, yet leads elsewhere too.
            target = Path(os.path.realpath(entry.path))
            if not target.is_relative_to(os.path.realpath(folder)):
                return Entry(file, "this link leads out of the pack. Put a copy here instead.")
        status = entry.stat()
    except OSError as problem:
        return Entry(file, f"cannot be read: {problem.strerror}. Replace or remove it.")
    if stat.S_ISREG(status.st_mode):
        changed = max(status.st_mtime_ns, status.st_ctime_ns)
        return Entry(file, "", status.st_size, changed, (status.st_dev, status.st_ino, status.st_ctime_ns))
    if not stat.S_ISDIR(status.st_mode):
        return Entry(file, "this is not an ordinary file. Remove it.")
    if file.count("/") >= MAX_FOLDER_DEPTH:
        return Entry(file, f"folders may nest {MAX_FOLDER_DEPTH} deep. Flatten them.")
    return None


def _read(folder: str, entries: tuple[Entry, ...], styles: tuple[Style, ...]) -> PackFiles:
    files, problems = {}, []
    room_left = MAX_PACK_BYTES
    for entry in entries:
        obstacle = entry.obstacle
        if not obstacle and is_content(entry.file, styles):
            try:
                with Path(folder, entry.file).open("rb") as file:
                    data = file.read(min(entry.size, MAX_FILE_BYTES, room_left) + 1)
            except OSError as problem:
                obstacle = f"cannot be read: {problem.strerror}. Check its permissions."
            else:
                if len(data) > MAX_FILE_BYTES:
                    obstacle = f"a pack's file may have {MAX_FILE_BYTES:,} bytes. Split or shrink it."
                elif len(data) > room_left:
                    obstacle = f"a pack may have {MAX_PACK_BYTES:,} bytes in all. Shrink or drop some files."
                else:
                    files[entry.file] = data
                    room_left -= len(data)
        elif not obstacle and entry.file.lower().endswith((".toml", ".txt", ".png")):
            obstacle = unused_file_message(entry.file, styles)
        if obstacle:
            problems.append(Diagnostic(str(Path(folder, entry.file)), 1, 1, obstacle))
    return PackFiles(folder, FrozenDict(sorted(files.items())), tuple(problems))


_read_once = lru_cache(maxsize=8)(_read)


def unused_file_message(file: str, styles: tuple[Style, ...]) -> str:
    """What to say of a file that is no part of a pack."""
    path = Path(file)
    may_be_table = path.suffix.lower() not in (".txt", ".png") or path.stem.endswith(".toml")
    # By its own name: the folder and the extension alone would make any file seem near.
    name = path.name.lower().partition(".")[0]
    homes = [table for table in table_files(styles) if may_be_table and nearest(name, [Path(table).stem])]
    for subfolder, suffix in (("rooms", ".txt"), ("sprites", ".png")):
        if path.suffix.lower() == suffix or subfolder in path.parts:
            homes += [f"{style.name}/{subfolder}/{path.stem}{suffix}" for style in styles]
    near = nearest(file.lower(), homes)
    fix = f"Did you mean {near[0]}? If not, move" if near else "Move"
    return f"nothing reads this file. {fix} it out, or start its name or its folder's with _."
