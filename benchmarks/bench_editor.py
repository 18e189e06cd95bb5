"""The editor's frames while a stroke is drawn, with the live verdict at work."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from unittest.mock import patch

import undercroft as uc
from benchmarks.yardstick import Result, cpu_seconds
from undercroft.app.window import Window
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.scene import Editor
from undercroft.games.caves.window.theme import THEME

STROKES, LENGTH = 10, 20


def frames_of_drawing(path: Path, start: uc.Level | None, zoom: int) -> list[float]:
    """Each frame paints a cell, or ends a stroke."""
    with Window(THEME) as window:
        window.open(editor := Editor(window, LevelProject(path, start)))
        editor.state.zoom(zoom)
        left, top = editor.state.pane.viewport.visible[:2]
        toolbox, seconds = editor.state.toolbox, []
        for y in range(top + 2, top + 2 + STROKES):
            toolbox.press((left + 2, y))
            for x in range(left + 3, left + 3 + LENGTH):
                seconds.append(cpu_seconds(lambda cell=(x, y): (toolbox.drag(cell), window.tick())))
            seconds.append(cpu_seconds(lambda: (toolbox.release(), window.tick())))
        editor.state.project.abandon()
    return seconds


def measure() -> Iterator[Result]:
    levels = {"a new .lvl": None, "a flooded cave": uc.generate("caves", 1, depth=6, force=["flooded"])}
    with tempfile.TemporaryDirectory() as folder:
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "UNDERCROFT_DATA": folder}
        with patch.dict(os.environ, unseen):
            for name, level in levels.items():
                for distance, zoom in (("near", 0), ("far", -1)):
                    seconds = frames_of_drawing(Path(folder, "my.json"), level, zoom)
                    what = f"editor frame while drawing on {name}, {distance}"
                    yield Result(f"{what}: median", 1000 * median(seconds), "ms")
                    yield Result(f"{what}: worst", 1000 * max(seconds), "ms")
