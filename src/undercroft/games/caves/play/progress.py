"""What the player carries from level to level, and what he has done on this one."""

from typing import Any, Final

from msgspec import Struct

MOST_OF_ANYTHING: Final = 99
STEP_MILLISECONDS: Final = 30
#: All that a `Progress` is.
FIELDS: Final = (
    *("hearts", "bombs", "ropes", "arrows", "money", "equipment", "carried", "blood", "damsels_saved"),
    *("clock", "favour", "rewarded", "punishments", "chained", "wanted", "murderer"),
)


def seconds_in(steps: int) -> int:
    """Whole seconds on the game's clock, which runs a little slower than its 30 steps a second."""
    return steps * STEP_MILLISECONDS // 1000


class Progress:
    def __init__(
        self,
        hearts: int = 4,
        bombs: int = 4,
        ropes: int = 4,
        equipment: tuple[str, ...] = (),
        wanted: int = 0,
    ) -> None:
        self.hearts, self.bombs, self.ropes = hearts, bombs, ropes
        self.arrows = self.money = self.damsels_saved = 0
        #: What he wears, in the order in which he got it.
        self.equipment = equipment
        #: The light item that he took through the last door.
        self.carried = ""
        #: Drops in the Kapala.
        self.blood = 0
        #: Steps on the clocks of the levels that he has finished.
        self.clock = 0

        self.favour = self.punishments = 0
        #: The favour that Kali's last gift was for.
        self.rewarded = 0
        self.chained = False

        #: Exits to take before the shopkeepers forget.
        self.wanted = wanted
        self.murderer = False

    def __getstate__(self) -> tuple[Any, ...]:
        """The values of `FIELDS`."""
        return tuple([getattr(self, name) for name in FIELDS])

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        for name, value in zip(FIELDS, state, strict=True):
            setattr(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return Progress, (), self.__getstate__()

    def copy(self) -> "Progress":
        twin = Progress.__new__(Progress)
        # Field by field: a search copies it at each state that it saves.
        twin.hearts, twin.bombs, twin.ropes, twin.arrows = self.hearts, self.bombs, self.ropes, self.arrows
        twin.money, twin.equipment, twin.carried = self.money, self.equipment, self.carried
        twin.blood, twin.damsels_saved, twin.clock = self.blood, self.damsels_saved, self.clock
        twin.favour, twin.rewarded, twin.punishments = self.favour, self.rewarded, self.punishments
        twin.chained, twin.wanted, twin.murderer = self.chained, self.wanted, self.murderer
        return twin

    @property
    def outlaw(self) -> bool:
        return self.wanted > 0 or self.murderer

    def count_tools(self) -> int:
        return self.bombs + self.ropes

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
