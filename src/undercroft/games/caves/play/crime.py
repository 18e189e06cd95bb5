"""Crime, and what the shopkeepers do about it."""

from typing import Final

from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World

#: The timer of a keeper's short remarks.
CURT: Final = 80
#: The blows that only traps and monsters deal, and so are never held against the player.
ACCIDENTS: Final = ("spear", "fire", "bite")


def commit_crime(world: World, outcry: str) -> None:
    """Make the player wanted, if any shop was still open to him."""
    if any(shop.mode == "open" for shop in world.all_of("shop")):
        world.progress.wanted += 3 if world.progress.wanted else 2
        world.say(outcry, timer=CURT)
        world.emit("outcry", world.player.x, world.player.y, outcry)
        enrage_keepers(world)


def enrage_keepers(world: World) -> None:
    for keeper in world.all_of("shopkeeper"):
        if keeper.health > 0 and keeper.mode != "attack":
            keeper.mode = "attack"
            world.emit("alert", keeper.x, keeper.y, keeper.kind)
    for shop in world.all_of("shop"):
        close_shop(shop, world)


def close_shop(shop: Thing, world: World) -> None:
    """There is no more trade here, and all that is left is free."""
    shop.mode = "closed"
    for ware in world.owned_by(shop.id):
        ware.price = ware.owner = 0
