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
