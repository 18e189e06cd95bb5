"""The rules of one turn on one floor."""

from collections import Counter
from typing import Final, NamedTuple

from undercroft.model.parts import Entity
from undercroft.topdown.barriers import CHEST_KEYS, KEYS, OPENED, POTIONS, Barrier
from undercroft.topdown.moves import STEPS, Move
from undercroft.topdown.site import Site
from undercroft.topdown.winning import has_amulet, stairway

SEARCH_REACH: Final = 2
ALL_KEYS: Final = frozenset((*KEYS.values(), *CHEST_KEYS.values()))

#: What each barrier is called when it stops the walker.
OBSTACLES: Final = {
    Barrier.IRON_LOCK: "The door is locked",
    Barrier.CRYSTAL_LOCK: "The crystal door is locked",
    Barrier.WOOD: "Dry wood is in the way",
    Barrier.FIRE: "A magical fire bars the way",
    Barrier.PIRANHAS: "Piranhas watch the water",
    Barrier.SENTRY: "A sentry covers the room",
    Barrier.GAS: "The room is full of toxic gas",
}
_BARRIERS: Final = tuple(Barrier)
TRODDEN: Final = {"door": "open_door", "high_grass": "grass"}


class Outcome(NamedTuple):
    """What a turn came to, as a word for programs and a sentence for people."""

    event: str
    message: str = ""


STEPPED: Final = Outcome("step")
BLOCKED: Final = Outcome("blocked")


def spoken(kind: str) -> str:
    group, _, rest = kind.partition("_")
    if rest and group in ("potion", "scroll", "wand", "ring", "stone"):
        return f"{group} of {rest}".replace("_", " ")
    return kind.replace("_", " ")


def amount(item: Entity, name: str, usual: int) -> int:
    value = item.properties.get(name, usual)
    return max(value, 0) if isinstance(value, int) else usual


class Walker:
    def __init__(self, site: Site, index: int, inventory: Counter[str]) -> None:
        self.site = site
        self.index = index
        self.inventory = inventory

    def turn(self, move: Move) -> Outcome:
        if move in STEPS:
            dx, dy = STEPS[move]
            x, y = self.site.point(self.index)
            inside = 0 <= x + dx < self.site.width and 0 <= y + dy < self.site.level.height
            return self._step(self.site.index((x + dx, y + dy))) if inside else BLOCKED
        if move == Move.SEARCH:
            return self._search()
        if move == Move.TAKE:
            return self._take(self.index)
        return self._use() if move == Move.USE else self._stairs()

    def _step(self, target: int) -> Outcome:
        site = self.site
        barrier = _BARRIERS[site.barriers[target]]
        if barrier == Barrier.CHASM:
            return Outcome("fell", "You fall into the chasm.")
        if barrier not in (Barrier.NONE, Barrier.TRAP):
            return self._push(target, barrier)
        if site.tile(self.index) == "open_door" and site.cells[self.index] != site.level.cells[self.index]:
            site.change(self.index, "door")
        self.index = target
        if barrier == Barrier.TRAP:
            site.change(target, "spent_trap")
            return Outcome("trap", "A trap goes off.")
        if tile := TRODDEN.get(site.tile(target)):
            site.change(target, tile)
        return STEPPED

    def _push(self, target: int, barrier: Barrier) -> Outcome:
        site = self.site
        if barrier == Barrier.GATE:
            site.change(target, OPENED.get(site.tile(target), "door"))
            return Outcome("opened", "With no boss to fight, the way opens.")
        if barrier == Barrier.ROCK:
            site.change(target, "floor")
            return self._take(target) if target in site.heaps else Outcome("dug")
        if barrier in KEYS and site.keys[KEYS[barrier]]:
            site.keys[KEYS[barrier]] -= 1
            site.change(target, "door")
            return Outcome("unlocked", f"The {spoken(KEYS[barrier])} turns.")
        if barrier in OBSTACLES:
            return Outcome(
                "blocked", f"{OBSTACLES[barrier]}: it needs the {spoken((KEYS | POTIONS)[barrier])}."
            )
        return BLOCKED

    def _search(self) -> Outcome:
        site, found = self.site, 0
        for index in site.around(self.index, SEARCH_REACH):
            if site.barriers[index] == Barrier.HIDDEN_DOOR:
                site.change(index, "door")
                found += 1
            elif site.tile(index) == "hidden_trap":
                site.change(index, "trap", Barrier(site.barriers[index]))
                found += 1
        return (
            Outcome("found", "You find something hidden.")
            if found
            else Outcome("nothing", "You find nothing.")
        )

    def lack(self, index: int) -> str:
        """What the walker would need to take a cell's heap, if he cannot."""
        heap = self.site.heaps[index]
        key = chest_key(heap)
        if key and not self.site.keys[key]:
            return f"the {spoken(key)}"
        return f"{price_of(heap)} gold" if price_of(heap) > self.inventory["gold"] else ""

    def _take(self, index: int) -> Outcome:
        site = self.site
        if index not in site.heaps:
            return Outcome("nothing", "There is nothing here.")
        if lack := self.lack(index):
            return Outcome("blocked", f"That needs {lack}.")
        heap = site.heaps.pop(index)
        if key := chest_key(heap):
            site.keys[key] -= 1
        self.inventory["gold"] -= price_of(heap)
        for item in heap:
            (site.keys if item.kind in ALL_KEYS else self.inventory)[item.kind] += amount(item, "quantity", 1)
        names = ", ".join(dict.fromkeys(spoken(item.kind) for item in heap))
        return Outcome("amulet" if has_amulet(heap) else "took", f"Taken: {names}.")

    def _use(self) -> Outcome:
        """A potion clears the whole of a hazard beside the walker, or floats him over it."""
        site = self.site
        beside = {site.barriers[index] for index in site.around(self.index)}
        for barrier, potion in POTIONS.items():
            if barrier in beside and self.inventory[potion]:
                self.inventory[potion] -= 1
                self._clear(barrier)
                return Outcome("used", f"The {spoken(potion)} gets you past.")
        return Outcome("nothing", "No potion that you carry helps here.")

    def _clear(self, hazard: Barrier) -> None:
        site, barriers, width = self.site, self.site.barriers, self.site.width
        burns = hazard in (Barrier.WOOD, Barrier.FIRE)
        embers, clear = site.level.tileset.id("embers"), int(Barrier.NONE)
        # The outer ring is wall, so every cell of a hazard has all eight neighbours.
        offsets = [dy * width + dx for dx, dy in STEPS.values()]
        underfoot, barriers[self.index] = barriers[self.index], clear
        waiting = [index for index in site.around(self.index) if barriers[index] == hazard]
        for index in waiting:
            barriers[index] = clear
        while waiting:
            here = waiting.pop()
            if burns:
                site.cells[here] = embers
            for offset in offsets:
                if barriers[here + offset] == hazard:
                    barriers[here + offset] = clear
                    waiting.append(here + offset)
        barriers[self.index] = underfoot

    def _stairs(self) -> Outcome:
        return Outcome(stairway(self.site.level, self.index, self.site.tile(self.index)))


def chest_key(heap: tuple[Entity, ...]) -> str:
    return CHEST_KEYS.get(str(heap[0].properties.get("heap")), "")


def price_of(heap: tuple[Entity, ...]) -> int:
    return sum(amount(item, "price", 0) for item in heap)
