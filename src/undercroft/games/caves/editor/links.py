"""The levels that this one leads to: choosing them, and noticing when one is not there."""

from collections.abc import Callable
from typing import Final

from undercroft.app.window import Window
from undercroft.games.caves.editor.model.project import LevelProject
from undercroft.games.caves.editor.prompt import Prompt
from undercroft.games.caves.lvl.chain import LevelFolder, ways_out
from undercroft.games.caves.lvl.level_names import THE_END, as_stored
from undercroft.model.level import Level
from undercroft.model.parts import Point

#: The folder is looked at again after this many steps, in case a file has come or gone.
LOOK_EVERY: Final = 30
LONGEST_NAME: Final = 100


class Links:
    def __init__(self, project: LevelProject) -> None:
        #: By exit, why it leads nowhere.
        self.broken: dict[Point | None, str] = {}
        self._project = project
        self._level: Level | None = None

    @property
    def warning(self) -> str:
        return next((f"Broken link. {fault}" for fault in self.broken.values()), "")

    def follow(self, steps: int = 0) -> None:
        level = self._project.document.committed.level
        if level is not self._level or steps % LOOK_EVERY == 0:
            ways = {} if level.rules.goal else ways_out(level)
            faults = {name: self.folder.fault_in(name) for name in set(ways.values())}
            self._level, self.broken = (
                level,
                {door: faults[name] for door, name in ways.items() if faults[name]},
            )

    @property
    def folder(self) -> LevelFolder:
        return LevelFolder(self._project.file.path.parent)

    def ask(
        self,
        window: Window,
        heading: str,
        about: str,
        name: str,
        change: Callable[[str], object],
        may_end: bool = True,
    ) -> None:
        """For a level's name, with the folder's other levels to choose from."""
        others = [name for name in self.folder.names() if name != self._project.file.path.name]
        choices = [*others, THE_END] if may_end else others

        def accept(text: str) -> None:
            change(as_stored(text))

        window.push(Prompt(window, heading, name, accept, about=about, longest=LONGEST_NAME, choices=choices))
