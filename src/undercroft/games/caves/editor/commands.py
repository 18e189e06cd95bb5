"""Everything that a key or a button does. The keyboard, the buttons and the help all read this table."""

from collections.abc import Callable
from typing import Final, NamedTuple

from undercroft.games.caves.editor.filing import Filing
from undercroft.games.caves.editor.forms import DetailsForm, SeedForm, SizeForm
from undercroft.games.caves.editor.help import EditorHelp
from undercroft.games.caves.editor.model.palette import EXTRAS, GROUPS
from undercroft.games.caves.editor.model.tools import Tool
from undercroft.games.caves.editor.state import EditorState

ABOUT_GROUPS: Final = {EXTRAS: "Shops, altars, lights"}


class Command(NamedTuple):
    name: str
    #: The first is the one that hints name.
    keys: tuple[str, ...]
    about: str
    run: Callable[[EditorState], object]

    @property
    def shortcut(self) -> str:
        return self.keys[0].upper()

    @property
    def hint(self) -> str:
        return f"{self.about} ({self.shortcut})"


def _tool(tool: Tool, key: str, about: str) -> Command:
    return Command(tool, (key,), about, lambda state: state.toolbox.use(tool))


def _group(group: str, digit: int) -> Command:
    # Digits need Shift on a French keyboard.
    return Command(
        group,
        (str(digit), f"shift+{digit}"),
        ABOUT_GROUPS.get(group, group.capitalize()),
        lambda it: it.toolbox.open_group(group),
    )


def _back(state: EditorState) -> None:
    if not state.toolbox.cancel():
        Filing(state).leave()


def _show_help(state: EditorState) -> None:
    state.window.push(EditorHelp(state.window, HELP))


SECTIONS: Final = {
    "Tools": (
        _tool(Tool.PENCIL, "b", "Pencil"),
        _tool(Tool.LINE, "l", "Line"),
        _tool(Tool.RECTANGLE, "r", "Rectangle; Shift: hollow"),
        _tool(Tool.FILL, "f", "Fill; Shift: past a basin's rim"),
        _tool(Tool.SELECT, "m", "Select; drag again to move"),
        _tool(Tool.PICK, "i", "Pick up what is in a cell"),
        Command("write", ("e",), "Label, write or set a price", lambda it: it.write_at_pointer()),
    ),
    "Palette": (
        *(_group(group, digit) for digit, group in enumerate(GROUPS, 1)),
        Command("previous", ("a",), "Previous thing", lambda it: it.toolbox.step_palette(-1)),
        Command("next", ("s",), "Next thing", lambda it: it.toolbox.step_palette(1)),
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
        # "=" is Shift+0 on a German keyboard.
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
        Command("live", ("shift+p",), "Prove it among monsters", lambda it: it.watch_live_proof()),
        Command(
            "details", ("d",), "Author, next level, darkness", lambda it: it.window.push(DetailsForm(it))
        ),
        Command("size", ("ctrl+r",), "Resize", lambda it: it.window.push(SizeForm(it))),
        Command("seed", ("ctrl+g",), "Start from a generated level", lambda it: it.window.push(SeedForm(it))),
    ),
    "File": (
        Command("save", ("ctrl+s",), "Save", lambda it: Filing(it).save()),
        Command("save as", ("ctrl+shift+s",), "Save as", lambda it: Filing(it).save_as()),
        Command("open", ("ctrl+o", "ctrl+n"), "Open or begin a level", lambda it: Filing(it).open()),
        Command("leave", ("escape",), "Cancel, or leave", _back),
        Command("help", ("f1", "h", "shift+/"), "Every key", _show_help),
    ),
}
COMMANDS: Final = {command.name: command for section in SECTIONS.values() for command in section}
BY_KEY: Final = {key: command for command in COMMANDS.values() for key in command.keys}
HELP: Final = {heading: [(it.shortcut, it.about) for it in section] for heading, section in SECTIONS.items()}
