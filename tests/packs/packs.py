"""Writing packs for tests."""

from pathlib import Path

from undercroft.games import STARTER_FOLDER
from undercroft.packs.folder import snapshot
from undercroft.packs.loading import read
from undercroft.styles import STYLES

MANIFEST = 'format = "undercroft-pack"\nversion = 1\nname = "test"\n'
FIXTURE = Path(__file__).parent.parent / "fixtures" / "packs" / "version-1"
BOTH = tuple(STYLES.values())
STARTER = dict(snapshot(str(STARTER_FOLDER), BOTH).files)
PNG = STARTER["caves/sprites/amethyst.png"]


def write_pack(folder, files):
    for name, content in {"pack.toml": MANIFEST, **files}.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def shortened(problems, folder):
    return [
        str(problem).replace("\\", "/").replace(f"{folder.as_posix()}/", "")
        for problem in sorted(set(problems))
    ]


def problems_in(folder, files):
    """What stops such a pack from loading, with paths counted from its folder."""
    return shortened(read(snapshot(str(write_pack(folder, files)), BOTH), BOTH).problems, folder)
