"""What the caves bring to the window."""

from typing import Final

from undercroft.app.bindings import Table
from undercroft.app.synth import read_sounds
from undercroft.app.window import Theme
from undercroft.games.caves.style import CAVES

#: Each action is the `Button` of the same name, but for the last, which has the proof play the level.
CONTROLS: Final[Table] = {
    "left": ("left", "pad left", "pad stick left"),
    "right": ("right", "pad right", "pad stick right"),
    "up": ("up", "pad up", "pad stick up"),
    "down": ("down", "pad down", "pad stick down"),
    "jump": ("z", "space", "pad a"),
    "attack": ("x", "pad x"),
    "run": ("left shift", "right shift", "pad rt", "pad lt"),
    "bomb": ("a", "pad b"),
    "rope": ("s", "pad y"),
    "item": ("c", "pad lb"),
    "pay": ("p", "pad rb"),
    "proof": ("tab", "pad back"),
}
THEME: Final = Theme(CAVES.art.sprite("idol"), read_sounds("undercroft.games.caves.window"), CONTROLS)
