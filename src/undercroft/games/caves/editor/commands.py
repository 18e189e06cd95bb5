"""Everything that a key or a button does. The keyboard, the buttons and the help all read this table."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final, NamedTuple

from undercroft.games.caves.editor.model.tools import Tool
from undercroft.games.caves.lvl.legend import PALETTE

if TYPE_CHECKING:
    from undercroft.games.caves.editor.scene import Editor


class Command(NamedTuple):
    name: str
    #: The first is the one that hints name.
    keys: tuple[str, ...]
    about: str
    run: "Callable[[Editor], object]"

    @property
    def shortcut(self) -> str:
        return self.keys[0].upper()

    @property
    def hint(self) -> str:
        return f"{self.about} ({self.shortcut})"


def _tool(tool: Tool, key: str, about: str) -> Command:
    return Command(tool, (key,), about, lambda editor: editor.toolbox.use(tool))


def _open_group(group: str, editor: "Editor") -> None:
    editor.toolbox.brush.open_group(group)
    editor.toolbox.ready_to_paint()


SECTIONS: Final = {
    "Tools": (
        _tool(Tool.PENCIL, "b", "Pencil"),
        _tool(Tool.LINE, "l", "Line"),
        _tool(Tool.RECTANGLE, "r", "Rectangle; Shift: hollow"),
        _tool(Tool.FILL, "f", "Fill"),
        _tool(Tool.SELECT, "m", "Select; drag again to move"),
        _tool(Tool.PICK, "i", "Pick up what is in a cell"),
        Command("write", ("e",), "Write on a door or sign", lambda it: it.write_at_pointer()),
    ),
    "Palette": (
        # Digits need Shift on a French keyboard, and "=" is Shift+0 on a German one.
        *(
            Command(group, (str(number), f"shift+{number}"), group.capitalize(), partial(_open_group, group))
            for number, group in enumerate(PALETTE, 1)
        ),
        Command("previous", ("a",), "Previous thing", lambda it: it.step_palette(-1)),
        Command("next", ("s",), "Next thing", lambda it: it.step_palette(1)),
    ),
    "Edit": (
        Command("undo", ("ctrl+z",), "Undo", lambda it: it.toolbox.undo()),
        Command("redo", ("ctrl+y", "ctrl+shift+z"), "Redo", lambda it: it.toolbox.redo()),
        Command("all", ("ctrl+a",), "Select all", lambda it: it.toolbox.select_all()),
        Command("copy", ("ctrl+c",), "Copy", lambda it: it.copy()),
        Command("cut", ("ctrl+x",), "Cut", lambda it: it.copy(cut=True)),
        Command("paste", ("ctrl+v",), "Paste", lambda it: it.paste()),
        Command("delete", ("delete", "backspace"), "Empty the selection", lambda it: it.toolbox.delete()),
    ),
    "View": (
        Command("whole", ("tab",), "Far or near", lambda it: it.toggle_zoom()),
        Command("in", ("=", "+", "shift+=", "shift+0", "keypad +"), "Zoom in", lambda it: it.zoom(1)),
        Command("out", ("-", "keypad -"), "Zoom out", lambda it: it.zoom(-1)),
        Command("home", ("home",), "Go to the start", lambda it: it.look_at_start()),
        Command("grid", ("g",), "Grid", lambda it: it.toggle_grid()),
        Command("route", ("v",), "Route, or the part in reach", lambda it: it.toggle_route()),
    ),
    "Level": (
        Command("test", ("t", "f5"), "Test the level", lambda it: it.test()),
        Command("here", ("shift+t",), "Test from the pointer", lambda it: it.test(it.pointed)),
        Command("proof", ("p",), "Watch the proof play", lambda it: it.watch_proof()),
        Command("details", ("d",), "Author, music, supplies", lambda it: it.show_details()),
        Command("seed", ("ctrl+g",), "Start from a generated level", lambda it: it.show_seeds()),
    ),
    "File": (
        Command("save", ("ctrl+s",), "Save", lambda it: it.filing.save()),
        Command("save as", ("ctrl+shift+s",), "Save as", lambda it: it.filing.save_as()),
        Command("open", ("ctrl+o", "ctrl+n"), "Open or begin a level", lambda it: it.filing.open()),
        Command("leave", ("escape",), "Cancel, or leave", lambda it: it.back()),
        Command("help", ("f1", "h", "shift+/"), "Every key", lambda it: it.show_help()),
    ),
}
COMMANDS: Final = {command.name: command for section in SECTIONS.values() for command in section}
BY_KEY: Final = {key: command for command in COMMANDS.values() for key in command.keys}
