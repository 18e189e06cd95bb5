# cython: nonecheck=True
"""The run's item decks."""

from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.content import DEEPEST_TABLE, DungeonContent, Region
from undercroft.model.odds import Odds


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
