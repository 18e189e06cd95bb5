"""Draw both games' art: a 32-pixel Tiled tileset in `_art/`, and half-size sprites for the window.

Run it with `python examples/games/draw_art.py`.
"""

import math
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

SIDE, COLUMNS = 32, 8
INK, BRASS, DARK_BRASS, STEEL = "#1c1526", "#e8b84a", "#a5722a", "#b6c2cf"
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
KEYS = {"crimson": "#e5404f", "azure": "#3f9bf2", "jade": "#3fcf7c", "warden": "#ffe066"}

#: A method of `ImageDraw`, its points, and its colour.
Shape = tuple[str, tuple[float, ...], str]


def box(colour: str, *points: float) -> Shape:
    return "rectangle", points, colour


def oval(colour: str, *points: float) -> Shape:
    return "ellipse", points, colour


def polygon(colour: str, *points: float) -> Shape:
    return "polygon", points, colour


def star(colour: str, x: int, y: int, radii: tuple[int, ...], repeats: int) -> Shape:
    count = len(radii) * repeats
    corners = [(radii[at % len(radii)], math.tau * at / count) for at in range(count)]
    return polygon(
        colour, *(round(it) for r, a in corners for it in (x + r * math.sin(a), y - r * math.cos(a)))
    )


def gear(colour: str, x: int, y: int, radius: int) -> list[Shape]:
    teeth = (radius, radius, radius - 3, radius - 3)
    return [star(colour, x, y, teeth, 8), oval(INK, x - 2, y - 2, x + 2, y + 2)]


def eyes(x: int, y: int, colour: str = "white") -> list[Shape]:
    return [
        it
        for at in (x - 5, x + 2)
        for it in (box(colour, at, y, at + 3, y + 3), box(INK, at + 2, y + 1, at + 3, y + 3))
    ]


def tile(*shapes: Shape, ground: str = "#00000000") -> Image.Image:
    image = Image.new("RGBA", (SIDE, SIDE), ground)
    for method, points, colour in shapes:
        getattr(ImageDraw.Draw(image), method)(points, fill=colour)
    return image


def figure(*shapes: Shape) -> Image.Image:
    """With a dark line round it."""
    body, image = tile(*shapes), tile()
    image.paste(INK, mask=body.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    return Image.alpha_composite(image, body)


def rims(joined: int, colour: str, depth: int) -> list[Shape]:
    """A band along each side that joins nothing."""
    near, far = depth - 1, SIDE - depth
    sides = {NORTH: (0, 0, 31, near), EAST: (far, 0, 31, 31), SOUTH: (0, far, 31, 31), WEST: (0, 0, near, 31)}
    return [box(colour, *points) for side, points in sides.items() if not joined & side]


def turf(joined: int) -> Image.Image:
    stones = [oval("#8f5f3f", x, y, x + 5, y + 3) for x, y in ((4, 14), (19, 19), (9, 25), (23, 5))]
    tufts = [oval("#3f9b4a", x, 3, x + 7, 11) for x in range(0, SIDE, 8)]
    grass = [] if joined & NORTH else [*tufts, box("#62c554", 0, 0, 31, 6), box("#a6e878", 0, 0, 31, 1)]
    return tile(*stones, *rims(joined, "#59382b", 3), *grass, ground="#7a4e35")


def masonry(joined: int) -> Image.Image:
    bricks = [
        box("#8a5f55", x + 1, y + 1, x + 15, y + 6)
        for y, left in ((12, 0), (19, -8), (26, 0))
        for x in range(left, SIDE, 16)
    ]
    face = [] if joined & SOUTH else [box("#4d3540", 0, 12, 31, 31), *bricks, box(DARK_BRASS, 0, 9, 31, 11)]
    return tile(*face, *rims(joined | SOUTH, DARK_BRASS, 3), ground="#241c30")


def skyway() -> dict[str, Image.Image]:
    pole = box("#f3ead7", 8, 2, 10, 31)
    return {
        "sky": tile(ground="#9ad8f5"),
        "plank": figure(
            box("#c9935a", 0, 1, 31, 7), box("#e8bd84", 0, 1, 31, 2), box("#7a4e35", 15, 1, 16, 7)
        ),
        "thorns": figure(star("#8d2f6b", 16, 16, (15, 7), 9), star("#c9559b", 16, 16, (7, 4), 5)),
        "entrance": figure(
            box("#7a4e35", 14, 8, 17, 31), polygon("#e8bd84", 3, 7, 22, 7, 29, 13, 22, 19, 3, 19)
        ),
        "exit": figure(pole, polygon("#f0503c", 11, 3, 29, 10, 11, 17), box(STEEL, 4, 28, 14, 31)),
        "burr": figure(star("#b5651d", 16, 20, (12, 8), 11), *eyes(16, 17)),
        "storm_sprite": figure(
            polygon("#ffe066", 17, 16, 11, 25, 16, 24, 14, 31, 22, 21, 17, 22),
            *(oval("#5b6488", *it) for it in ((2, 8, 15, 19), (8, 2, 23, 18), (17, 7, 29, 19))),
            *eyes(16, 9),
        ),
        "seed_pod": figure(
            oval("#ffb52e", 10, 10, 21, 24), oval("#fff0b8", 13, 13, 15, 17), box("#3f9b4a", 15, 6, 17, 10)
        ),
        "sun_shard": figure(star("#ffe066", 16, 18, (14, 6), 5), star("white", 16, 18, (5, 2), 5)),
        "sun_crown": figure(
            polygon("#ffb52e", 4, 28, 2, 9, 10, 17, 16, 4, 22, 17, 30, 9, 28, 28),
            box("#ffe066", 5, 24, 27, 27),
            oval("#f0503c", 13, 16, 19, 22),
        ),
        "player": figure(
            box("#2f4b9e", 10, 24, 21, 31),
            oval("#f0503c", 7, 14, 24, 27),
            oval("#ffd9b0", 8, 3, 23, 17),
            *eyes(17, 8),
        ),
    }


def stairs(top: str, bottom: str) -> Image.Image:
    steps = [box(top if y < 16 else bottom, 5 + y // 6, y, 26 - y // 6, y + 3) for y in range(5, 27, 6)]
    return figure(box("#352c40", 3, 3, 28, 28), *steps)


def clockvault() -> dict[str, Image.Image]:
    slabs = [box("#6b7080", x, y, x + 14, y + 14) for x in (1, 17) for y in (1, 17)]
    arrow = figure(polygon("#ff9a3c", 16, 3, 28, 16, 20, 16, 20, 28, 12, 28, 12, 16, 4, 16))
    tiles = {
        "flagstones": tile(*slabs, ground="#5c6070"),
        "carpet": tile(polygon("#a83a4c", 16, 6, 26, 16, 16, 26, 6, 16), ground="#872c42"),
        "water": tile(box("#6fb7d9", 4, 8, 13, 9), box("#6fb7d9", 18, 22, 27, 23), ground="#2f6f9e"),
        "door": figure(
            box("#8f5f3f", 1, 1, 30, 30),
            *(box("#59382b", x, 1, x, 30) for x in (8, 16, 23)),
            oval(BRASS, 24, 14, 28, 18),
        ),
        "stairs_up": stairs("#ffffff", STEEL),
        "stairs_down": stairs("#8b8298", "#554b66"),
        "gearbox": figure(box("#463d55", 2, 2, 29, 29), *gear(DARK_BRASS, 16, 16, 12)),
        "tin_mouse": figure(
            box(BRASS, 11, 8, 13, 16),
            box(BRASS, 8, 7, 16, 9),
            polygon(STEEL, 3, 26, 6, 16, 19, 15, 29, 25),
            oval("#f2a1b0", 18, 11, 24, 17),
            box(INK, 23, 20, 24, 21),
        ),
        "winder": figure(
            box("#5c7a8a", 9, 24, 22, 30),
            box("#7fb2b8", 6, 6, 25, 24),
            box(BRASS, 14, 1, 17, 6),
            *eyes(16, 11),
            box(INK, 11, 19, 20, 20),
        ),
        "furnace_imp": figure(
            polygon("#f0503c", 5, 20, 7, 4, 13, 11, 17, 1, 21, 11, 26, 5, 27, 20),
            oval("#ff9a3c", 5, 12, 27, 30),
            *eyes(16, 17),
        ),
        "clock_warden": figure(
            *gear(BRASS, 16, 16, 15),
            oval("#f3ead7", 6, 6, 26, 26),
            *eyes(16, 11, "#e5404f"),
            polygon(INK, 10, 23, 16, 18, 22, 23, 16, 21),
        ),
        "tinker": figure(
            oval("#3f8f6b", 7, 16, 24, 30),
            oval("#ffd9b0", 9, 5, 22, 18),
            box("#59382b", 7, 3, 24, 7),
            *eyes(16, 9),
        ),
        "hero": figure(oval("#3f6fd9", 7, 15, 24, 30), oval("#ffd9b0", 9, 3, 22, 17), *eyes(16, 8)),
        "cog": figure(*gear(BRASS, 16, 16, 9)),
        "oil_can": figure(
            polygon(STEEL, 18, 20, 28, 9, 20, 25), box("#e5404f", 7, 15, 20, 26), box(STEEL, 11, 11, 16, 14)
        ),
        "spanner": figure(
            polygon(STEEL, 5, 24, 18, 11, 21, 14, 8, 27),
            polygon(STEEL, 15, 9, 20, 4, 21, 10, 27, 11, 23, 17, 17, 16),
        ),
        "mainspring": figure(
            *(
                oval("#fff0b8" if r % 2 else DARK_BRASS, 16 - r, 16 - r, 16 + r, 16 + r)
                for r in (13, 10, 7, 4, 1)
            )
        ),
    }
    for turns, way in enumerate(("north", "west", "south", "east")):
        tiles[f"arrow_{way}"] = arrow.rotate(90 * turns)
    for name, colour in KEYS.items():
        bow = (
            gear(colour, 9, 15, 8)
            if name == "warden"
            else [oval(colour, 3, 9, 15, 21), oval(INK, 7, 13, 11, 17)]
        )
        tiles[f"{name}_key"] = figure(
            box(colour, 13, 14, 28, 16), box(colour, 21, 16, 22, 21), box(colour, 26, 16, 28, 22), *bow
        )
        tiles[f"{name}_lock"] = figure(
            box(colour, 2, 2, 29, 29), oval(INK, 12, 8, 19, 15), polygon(INK, 15, 12, 16, 12, 19, 24, 12, 24)
        )
    return tiles


def write_tileset(folder: Path, mass: Callable[[int], Image.Image], named: dict[str, Image.Image]) -> None:
    """The first sixteen tiles are the edge terrain `Mass`. The others go by their class."""
    images = [*map(mass, range(16)), *named.values()]
    sheet = Image.new("RGBA", (SIDE * COLUMNS, SIDE * -(-len(images) // COLUMNS)))
    for number, image in enumerate(images):
        sheet.paste(image, (number % COLUMNS * SIDE, number // COLUMNS * SIDE))
    sheet.save(folder / "art.png")
    edges = [
        ",0,".join(str(int(bool(joined & side))) for side in (NORTH, EAST, SOUTH, WEST))
        for joined in range(16)
    ]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.8" name="{folder.parent.name}" tilewidth="{SIDE}" tileheight="{SIDE}"'
        f' tilecount="{COLUMNS * sheet.height // SIDE}" columns="{COLUMNS}">',
        f' <image source="art.png" width="{sheet.width}" height="{sheet.height}"/>',
        *(f' <tile id="{number}" type="{name}"/>' for number, name in enumerate(named, 16)),
        ' <wangsets><wangset name="Edges" type="edge" tile="-1">',
        '  <wangcolor name="Mass" color="#ff0000" tile="-1" probability="1"/>',
        *(f'  <wangtile tileid="{number}" wangid="{it},0"/>' for number, it in enumerate(edges)),
        " </wangset></wangsets>",
        "</tileset>",
    ]
    (folder / "art.tsx").write_text("\n".join(lines) + "\n", "utf-8")


def write_sprites(folder: Path, sprites: dict[str, Image.Image]) -> None:
    folder.mkdir(exist_ok=True)
    for name, image in sprites.items():
        image.resize((16, 16), Image.Resampling.NEAREST).save(folder / f"{name}.png")


#: A tile's sprite has no other layer under it, so these are drawn on the sky.
SEE_THROUGH = ("plank", "thorns", "entrance", "exit")


def main() -> None:
    here, outdoors, indoors = Path(__file__).parent, skyway(), clockvault()
    write_tileset(here / "skyway/_art", turf, outdoors)
    write_tileset(here / "clockvault/_art", masonry, indoors)
    sky = outdoors.pop("sky")
    outdoors |= {name: Image.alpha_composite(sky, outdoors[name]) for name in SEE_THROUGH}
    outdoors |= {"turf": turf(15), "bedrock": turf(15), "air": sky, "horizon": sky}
    write_sprites(here / "skyway/caves/sprites", outdoors)
    only_exported = ("flagstones", "water", "door", "stairs", "arrow")
    kept = {
        name: it for name, it in indoors.items() if not name.startswith(only_exported) and "_lock" not in name
    }
    write_sprites(here / "clockvault/dungeon/sprites", kept | {"hero_step": indoors["hero"]})


if __name__ == "__main__":
    main()
