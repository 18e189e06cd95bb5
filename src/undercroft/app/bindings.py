"""Which keys and gamepad controls do what in the caves."""

from collections.abc import Mapping, Set
from typing import Final, TypeAlias

from undercroft.app.inputs import PAD, PAUSE
from undercroft.app.keys import written
from undercroft.platformer.buttons import Button

Table: TypeAlias = Mapping[str, tuple[str, ...]]

#: Each action is the `Button` of the same name, but for the last, which has the proof play the level.
DEFAULTS: Final[Table] = {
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
RESERVED: Final = PAUSE | {"f11"}


class Bindings:
    def __init__(self, chosen: Table) -> None:
        self.table = {action: chosen.get(action, usual) for action, usual in DEFAULTS.items()}

    def buttons(self, held: Set[str]) -> int:
        return sum(
            int(button) for button in Button if not held.isdisjoint(self.table[str(button.name).lower()])
        )

    def is_bound(self, name: str) -> bool:
        return any(name in names for names in self.table.values())

    def names(self, action: str, on_pad: bool) -> tuple[str, ...]:
        return tuple(name for name in self.table[action] if name.startswith(PAD) == on_pad)

    def shown(self, action: str, on_pad: bool = False) -> str:
        """The action's first key or gamepad control, as a screen writes it."""
        names = self.names(action, on_pad)
        return written(names[0].removeprefix(PAD)) if names else "-"

    def rebound(self, action: str, name: str) -> dict[str, tuple[str, ...]]:
        """The table with one key or control for this action. Whatever that leaves with none takes the old."""
        on_pad = name.startswith(PAD)
        old = tuple(other for other in self.names(action, on_pad) if other != name)
        table = {}
        for other in self.table:
            kept = tuple(key for key in self.names(other, on_pad) if key != name)
            if other == action:
                kept = (name,)
            elif not kept and name in self.table[other]:
                kept = old
            table[other] = (*kept, *self.names(other, not on_pad))
        return table
