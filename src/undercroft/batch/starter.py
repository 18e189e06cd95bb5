"""`undercroft pack new`: a copy of the starter pack, for a user to make their own."""

import re
from contextlib import suppress
from pathlib import Path

from undercroft.formats.files import as_path, write_together
from undercroft.model.errors import UndercroftError, printable
from undercroft.packs.folder import MANIFEST, walk


def write_starter(starter: Path, target: Path) -> list[Path]:
    """The files that were written. If one cannot be, none is."""
    folder = as_path(target)
    files = {folder / entry.file: (starter / entry.file).read_bytes() for entry in walk(str(starter))}
    made: list[Path] = []
    try:
        if folder.exists() and not (folder.is_dir() and all(old.name[0] == "." for old in folder.iterdir())):
            raise UndercroftError(f"{printable(str(folder))} is not empty. Name a new or empty folder.")
        name = re.sub(r"[^\w -]", "_", folder.resolve().name)[:64] or "starter"
        files[folder / MANIFEST] = files[folder / MANIFEST].replace(b'"starter"', f'"{name}"'.encode())
        for parent in sorted({parent for path in files for parent in path.parents}):
            if not parent.exists():
                parent.mkdir()
                made.append(parent)
        write_together(files)
        made.clear()
    except OSError as problem:
        where = printable(str(folder))
        raise UndercroftError(f"Cannot write {where}: {problem.strerror}. Choose another place.") from None
    finally:
        for parent in reversed(made):
            with suppress(OSError):
                parent.rmdir()
    return sorted(files)
