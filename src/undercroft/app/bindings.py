"""Which keys and gamepad controls do what."""

from collections.abc import Mapping, Sequence, Set
from enum import IntFlag
from typing import Final, TypeAlias

from undercroft.app.inputs import PAD, PAUSE
from undercroft.app.keys import written

Table: TypeAlias = Mapping[str, Sequence[str]]

RESERVED: Final = PAUSE | {"f11"}


class Bindings:
    def __init__(self, defaults: Table, chosen: Table) -> None:
        self.table = {action: chosen.get(action, usual) for action, usual in defaults.items()}

    def buttons(self, held: Set[str], controls: type[IntFlag]) -> int:
        """An action that is named after one of the `controls` presses it."""
        actions = (action.upper() for action, names in self.table.items() if not held.isdisjoint(names))
        return sum(int(controls.__members__.get(action, 0)) for action in actions)

    def action_of(self, name: str) -> str:
        """What a key or control does, if anything."""
        return next((action for action, names in self.table.items() if name in names), "")

    def is_bound(self, name: str) -> bool:
        return bool(self.action_of(name))

    def names(self, action: str, on_pad: bool) -> tuple[str, ...]:
        return tuple(name for name in self.table[action] if name.startswith(PAD) == on_pad)

    def all_shown(self, action: str, on_pad: bool) -> list[str]:
        """The action's keys or gamepad controls, as a screen writes them; or a dash."""
        return [written(name.removeprefix(PAD)) for name in self.names(action, on_pad)] or ["-"]

    def shown(self, action: str, on_pad: bool = False) -> str:
        return self.all_shown(action, on_pad)[0]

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
