# cython: nonecheck=True
"""What is dealt through a whole run: its decks of items, and its queues of special and secret rooms."""

from collections.abc import Mapping

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DungeonContent, Region
from undercroft.games.dungeon.pack.rows import RoomSpec
from undercroft.games.dungeon.pack.tables import DEEPEST_TABLE
from undercroft.model.odds import Odds

#: The odds of taking the first, second or third kind of room that is allowed.
PLACES = (6, 3, 1)


class Deck:
    """Cards that are drawn without replacement. `left` counts how many of each are still to come."""

    def __init__(self, cards: Odds[str]) -> None:
        self.choices = cards.choices
        self.left = list(cards.weights)
        self.size = sum(cards.weights)

    def take(self, rng: Rng) -> str:
        index = rng.weighted(self.left)
        self.left[index] -= 1
        self.size -= 1
        return self.choices[index]


class Dealer:
    """Deals item kinds without replacement, so that luck evens out over a run."""

    def __init__(self, content: DungeonContent, rng: Rng) -> None:
        self.rng = rng
        self.categories = content.categories
        self.tables = content.tables
        self.tiered = content.loot.tiered
        self.decks: dict[str, Deck] = {}
        self.turn = rng.below(len(self.categories))
        self.category_deck = Deck(self.categories[self.turn])

    def drop(self, region: Region) -> str:
        """The next random drop. When one deck of categories runs out, the next takes its turn."""
        if not self.category_deck.size:
            self.turn = (self.turn + 1) % len(self.categories)
            self.category_deck = Deck(self.categories[self.turn])
        return self.deal(self.category_deck.take(self.rng), region)

    def deal(self, name: str, region: Region) -> str:
        """An item kind from the table with this name. A kind's own name stands for itself."""
        for _ in range(DEEPEST_TABLE):
            if name in self.tiered:
                name = f"{name}_{region.tiers.draw(self.rng)}"
            if name not in self.tables:
                break
            deck = self.decks.get(name)
            if deck is not None and not deck.size and name == "artifact":
                name = "ring"  # Artifacts never repeat.
                continue
            if deck is None or not deck.size:
                deck = self.decks[name] = Deck(self.tables[name])
            name = deck.take(self.rng)
        return name


class RoomQueue:
    """Kinds of room in a shuffled order. One that is taken goes to the back, so all get their turn."""

    def __init__(self, sets: list[list[str]], specs: Mapping[str, RoomSpec], rng: Rng) -> None:
        """Shuffle each set by itself, then deal from the sets in turn."""
        self.specs = specs
        self.rng = rng
        self.order: list[str] = []
        shuffled = [list(kinds) for kinds in sets]
        for kinds in shuffled:
            rng.shuffle(kinds)
        for place in range(max(map(len, shuffled))):
            self.order += [kinds[place] for kinds in shuffled if place < len(kinds)]

    def take(self, allowed: frozenset[str], chosen: list[str]) -> None:
        """Add one of the allowed kinds to `chosen`, unless it or one of its family is there already."""
        families = [self.specs[kind].family for kind in chosen]
        skips = self.rng.weighted(PLACES)
        taken = None
        for kind in self.order:
            if kind not in allowed or kind in chosen:
                continue
            family = self.specs[kind].family
            if not family or family not in families:
                taken = kind
                if skips == 0:
                    break
                skips -= 1
        if taken is not None:
            self.order.remove(taken)
            self.order.append(taken)
            chosen.append(taken)
