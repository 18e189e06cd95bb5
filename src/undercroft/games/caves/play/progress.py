"""What the player carries from level to level, and what he has done on this one."""

from typing import Final

from msgspec import Struct

MOST_OF_ANYTHING: Final = 99
STEP_MILLISECONDS: Final = 30


def seconds_in(steps: int) -> int:
    """Whole seconds on the game's clock, which runs a little slower than its 30 steps a second."""
    return steps * STEP_MILLISECONDS // 1000


class Progress(Struct):
    """Every field is immutable, so a shallow copy is an independent one."""

    hearts: int = 4
    bombs: int = 4
    ropes: int = 4
    arrows: int = 0
    money: int = 0
    #: What he wears, in the order in which he got it.
    equipment: tuple[str, ...] = ()
    #: The light item that he took through the last door.
    carried: str = ""
    #: Drops in the Kapala.
    blood: int = 0
    damsels_saved: int = 0
    #: Steps on the clocks of the levels that he has finished.
    clock: int = 0

    favour: int = 0
    #: The favour that Kali's last gift was for.
    rewarded: int = 0
    punishments: int = 0
    chained: bool = False

    #: Exits to take before the shopkeepers forget.
    wanted: int = 0
    murderer: bool = False

    @property
    def outlaw(self) -> bool:
        return self.wanted > 0 or self.murderer

    def gain(self, count: str, amount: int) -> None:
        """Add to the hearts, bombs, ropes or arrows."""
        setattr(self, count, min(getattr(self, count) + amount, MOST_OF_ANYTHING))


class Ledger(Struct):
    """One level's doings, for the screen that follows it."""

    loot: tuple[str, ...] = ()
    kills: tuple[str, ...] = ()
    money: int = 0
    #: The kind of door that he left by, once he has.
    door: str = ""
    #: What is written on that door.
    label: str = ""
