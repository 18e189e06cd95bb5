"""The run's item decks."""

from undercroft.core.rng import Rng
from undercroft.dungeon.content import DEEPEST_TABLE, Content, Region
from undercroft.model.odds import Odds


class Dealer:
    """Deals item kinds without replacement, so that luck evens out over a run."""

    def __init__(self, content: Content, rng: Rng) -> None:
        self.categories = content.categories
        self.rng = rng
        self.tables = content.tables
        self.tiered = content.loot.tiered
        self.left: dict[str, list[int]] = {}
        self.turn = rng.below(len(content.categories))
        self.categories_left = list(content.categories[self.turn].weights)

    def drop(self, region: Region) -> str:
        """The next random drop. When one deck of categories runs out, the next takes its turn."""
        decks = self.categories
        if not any(self.categories_left):
            self.turn = (self.turn + 1) % len(decks)
            self.categories_left = list(decks[self.turn].weights)
        return self.deal(self._take(decks[self.turn], self.categories_left), region)

    def deal(self, name: str, region: Region) -> str:
        """An item kind from the table with this name. A kind's own name stands for itself."""
        for _ in range(DEEPEST_TABLE):
            if name in self.tiered:
                name = f"{name}_{region.tiers.draw(self.rng)}"
            table = self.tables.get(name)
            if table is None:
                break
            left = self.left.get(name)
            if left is not None and not any(left) and name == "artifact":
                name = "ring"  # Artifacts never repeat.
                continue
            if left is None or not any(left):
                left = self.left[name] = list(table.weights)
            name = self._take(table, left)
        return name

    def _take(self, deck: Odds[str], left: list[int]) -> str:
        index = self.rng.weighted(left)
        left[index] -= 1
        return deck.choices[index]
