"""What is drawn whole, and not a cell at a time: shops and altars."""

from typing import Final

from undercroft.games.caves.editor.model.cells import EMPTY_CELL, Cell, holding
from undercroft.games.caves.editor.model.drafts import Changes, Draft
from undercroft.games.caves.editor.model.palette import EXTRA_BY_CELL, Extra
from undercroft.games.caves.editor.model.shapes import CellBox
from undercroft.games.caves.editor.model.shops import SHOP
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.parts import Point, RoomBox

ALTAR: Final = Cell(CAVE_TILES.by_name["altar"])
MASONRY: Final = Cell(CAVE_TILES.by_name["masonry"])
#: With its walls: the size of a shop that is put down with a click, and the least.
USUAL_SHOP, LEAST_SHOP = (9, 5), (7, 4)


def is_building(brush: Cell) -> bool:
    return brush == ALTAR or bool(EXTRA_BY_CELL.get(brush, Extra()).shop)


def site_of(brush: Cell, draft: Draft, start: Point, end: Point) -> CellBox:
    """The cells that a building takes after a drag. It is pushed inside the level, if that has room."""
    if brush == ALTAR:
        site = CellBox(*end, end[0] + 2, end[1] + 1)
    elif start == end:
        site = CellBox(start[0], start[1] + 1 - USUAL_SHOP[1], start[0] + USUAL_SHOP[0], start[1] + 1)
    else:
        far = (
            at + (1 if to >= at else -1) * max(abs(to - at), least - 1)
            for at, to, least in zip(start, end, LEAST_SHOP, strict=True)
        )
        site = CellBox.between(start, (next(far), next(far)))
    return site.pushed_into(draft.inside)


def built(brush: Cell, draft: Draft, start: Point, end: Point) -> Changes:
    site = site_of(brush, draft, start, end)
    if brush == ALTAR:
        return dict.fromkeys(site.points(), ALTAR)
    if site.size[0] < LEAST_SHOP[0] or site.size[1] < LEAST_SHOP[1]:
        return {}
    # Put down with a click, it opens towards the player.
    way_in = draft.level.entrance if start == end else end
    cells = _shop(EXTRA_BY_CELL[brush], site, opens_left=way_in[0] < start[0])
    # A door is never built over: the level would lose its start or its end.
    return {point: cell for point, cell in cells.items() if not draft.at(point).is_door}


def _shop(shop: Extra, site: CellBox, opens_left: bool) -> Changes:
    """A roof, a floor and a back wall, with the keeper by the wall and the sign by the way in."""
    wall, keeper, *shelf, porch, _ = range(site.left, site.right)[:: -1 if opens_left else 1]
    roof, floor = site.top, site.bottom - 1
    cells = {(x, y): MASONRY if x == wall or y in (roof, floor) else EMPTY_CELL for x, y in site.points()}
    room = RoomBox(shop.shop, SHOP, site.left - keeper, roof - floor + 1, *site.size)
    cells[keeper, floor - 1] = holding("shopkeeper", shop=shop.shop)._replace(shop=room)
    cells[shelf[len(shelf) // 2], roof + 1] = holding(shop.lamp)
    cells[porch, floor - 2] = shop.cell
    if shop.prize:
        cells[shelf[0], floor - 1] = holding(shop.prize, prize=True)
    return cells | {(x, floor - 1): holding(ware) for x, ware in zip(shelf[1:], shop.wares, strict=False)}
