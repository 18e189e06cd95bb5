"""The screen between levels: the count of loot, kills and money, and the Tunnel Man's collection."""

from typing import Final

from msgspec import Struct, structs

#: Loot is laid out from small to large. A pack's own kinds come last.
LOOT_ORDER: Final = (
    *("gold_chunk", "gold_nugget", "gold_bar", "gold_bar_stack"),
    *("small_emerald", "emerald", "small_sapphire", "sapphire", "small_ruby", "ruby", "diamond"),
    *("damsel", "scarab", "idol", "crystal_skull"),
)
STEPS_PER_ICON: Final = 3
MONEY_PER_STEP: Final = 100
DONATION_STEP: Final = 1000

#: Each shortcut's level, and all that the Tunnel Man must have been given by the time he digs it.
SHORTCUT_COSTS: Final = ((5, 100_000), (9, 300_000), (13, 600_000))


def shortcuts(donated: int) -> tuple[int, ...]:
    """The levels to which this much money, given over any number of games, has opened the way."""
    return tuple(depth for depth, cost in SHORTCUT_COSTS if donated >= cost)


class TunnelOffer(Struct, frozen=True):
    #: The level that the shortcut will lead to.
    depth: int
    owed: int
    #: What the player will give if he goes on now.
    offered: int = 0


def tunnel_offer(finished: int, donated: int) -> TunnelOffer | None:
    """He digs in order, and waits before the level that his next shortcut leads to."""
    for depth, cost in SHORTCUT_COSTS:
        if donated < cost:
            return TunnelOffer(depth, cost - donated) if depth == finished + 1 else None
    return None


def in_loot_order(loot: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        sorted(loot, key=lambda kind: LOOT_ORDER.index(kind) if kind in LOOT_ORDER else len(LOOT_ORDER))
    )


class Tally(Struct, frozen=True, kw_only=True):
    title: str
    seconds: int
    total_seconds: int
    loot: tuple[str, ...]
    kills: tuple[str, ...]
    money: int
    total_money: int
    #: Whether a damsel waits. There is one, with one heart to give, however many were saved.
    kiss: bool
    tunnel: TunnelOffer | None = None
    #: Steps since the screen came up.
    age: int = 0
    hurried: bool = False

    @property
    def _icons(self) -> int:
        return len(self.loot) + len(self.kills) if self.hurried else self.age // STEPS_PER_ICON

    @property
    def shown_loot(self) -> tuple[str, ...]:
        return self.loot[: self._icons]

    @property
    def shown_kills(self) -> tuple[str, ...]:
        return self.kills[: max(0, self._icons - len(self.loot))]

    @property
    def shown_money(self) -> int:
        counting = self.age - STEPS_PER_ICON * (len(self.loot) + len(self.kills))
        return self.money if self.hurried else min(self.money, max(0, counting) * MONEY_PER_STEP)

    @property
    def done(self) -> bool:
        return self._icons >= len(self.loot) + len(self.kills) and self.shown_money == self.money

    def later(self, hurry: bool, bid: int) -> "Tally":
        """The screen a step on. `bid` is 1 to offer the Tunnel Man more, and -1 to offer less."""
        tunnel = self.tunnel
        if tunnel and bid:
            offered = max(0, min(tunnel.offered + bid * DONATION_STEP, tunnel.owed, self.total_money))
            tunnel = structs.replace(tunnel, offered=offered)
        return structs.replace(self, age=self.age + 1, hurried=self.hurried or hurry, tunnel=tunnel)
