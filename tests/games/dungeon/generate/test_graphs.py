"""Floors from room graphs, missions of locks and keys, and four-way floors."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

import undercroft as uc
from benchmarks.room_graphs import FAMILIES, as_graph, share_walls
from fuzz.fuzz_graphs import SAMPLE, parse_and_generate
from tests.packs.packs import write_pack
from undercroft.topdown.graphs.planarity import faces_of, tangle_in
from undercroft.topdown.moves import STEPS

CRYPT = {
    "entrance": "hall",
    "exit": "lair",
    "links": [
        ["hall", "crypt"],
        ["hall", "lair", {"key": "red_key"}],
        ["crypt", "well"],
        ["well", "hall", {"one_way": True}],
    ],
    "rooms": {"crypt": {"holds": ["red_key"]}, "lair": {"kind": "ring"}},
}
RING = [(each, (each + 1) % 10) for each in range(10)]
DODECAHEDRON = [
    *RING,
    *((each, each + 10) for each in range(10)),
    *((each + 10, (each + 2) % 10 + 10) for each in range(10)),
]
SOLIDS = {
    "tetrahedron": list(combinations(range(4), 2)),
    "octahedron": [(a, b) for a, b in combinations(range(6), 2) if b - a != 3],
    "wheel": [*RING, *((each, 10) for each in range(10))],
    "dodecahedron": DODECAHEDRON,
    "nested triangles": [
        *((each, each - each % 3 + (each + 1) % 3) for each in range(9)),
        *((each, each + 3) for each in range(6)),
    ],
}


def ways_between_rooms(level):
    """For each patch outside the rooms that is no wall, the rooms that it touches, even at a corner."""
    inside = {
        (x, y): room.name
        for room in level.rooms
        for x in range(room.x + 1, room.x + room.width - 1)
        for y in range(room.y + 1, room.y + room.height - 1)
    }
    walls = ("wall", "decorated_wall")
    cells = ((x, y) for x in range(level.width) for y in range(level.height))
    left = {cell for cell in cells if cell not in inside and level.tile_at(*cell).name not in walls}
    ways = Counter()
    while left:
        patch, rooms = [left.pop()], set()
        for x, y in patch:
            around = {(x + dx, y + dy) for dx, dy in STEPS.values()}
            rooms.update(inside[cell] for cell in around & inside.keys())
            patch += around & left
            left -= around
        if rooms:
            ways[frozenset(rooms)] += 1
    return ways


def links_of(level):
    return Counter(frozenset(level.rooms[end].name for end in link) for link in level.links)


def assert_is_exactly(level, graph):
    wanted = Counter(frozenset(link[:2]) for link in graph["links"])
    assert ways_between_rooms(level) == wanted
    assert links_of(level) == wanted
    named = {room.name: room for room in level.rooms}
    assert named[graph["entrance"]].contains(*level.entrance) and named[graph["exit"]].contains(*level.exit)
    assert_is_won(level)


def assert_is_won(level):
    walk, proof = uc.DungeonWalk(level), uc.prove(level)
    assert [walk.step(move) for move in proof.inputs][-1:] == ["won"], proof
    assert level.rules.diagonals or all(0 in STEPS[move] for move in proof.inputs if move in STEPS)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_floor_has_exactly_its_graphs_links(family):
    for seed, depth in enumerate((1, 3, 7, 12, 17, 22)):
        graph = as_graph(family(Random(seed), 6 + 3 * seed, seed))
        force = "chasm" if seed == 2 else ()
        assert_is_exactly(
            uc.generate("dungeon", seed, depth, graph=graph, diagonals=seed % 2, force=force), graph
        )


@pytest.mark.parametrize("name", SOLIDS)
def test_so_has_one_whose_rooms_are_all_in_loops(name):
    graph = as_graph(SOLIDS[name])
    assert_is_exactly(uc.generate("dungeon", 1, graph=graph), graph)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_floor_is_compact_and_most_linked_rooms_share_a_wall(family):
    graphs = [as_graph(family(Random(seed), 20, 4)) for seed in range(3)]
    levels = [uc.generate("dungeon", seed, 7, graph=graph) for seed, graph in enumerate(graphs)]
    shared = [each for level in levels for each in share_walls(level)]
    assert sum(shared) > 0.8 * len(shared)
    inside = sum((room.width - 1) * (room.height - 1) for level in levels for room in level.rooms)
    assert inside > 0.45 * sum(level.width * level.height for level in levels)


DRAWN = {
    "dungeon/rooms/drawn.txt": "== cross\nweight: 0\n###+###\n#.....#\n+.....+\n#.....#\n###+###\n\n"
    "== cramped\nweight: 0\n#+++###\n#.....#\n#.....+\n#.....#\n#######\n"
}


@pytest.mark.parametrize("name", ["tetrahedron", "octahedron", "nested triangles"])
def test_tiers_lay_out_a_graph_whose_slots_fail_even_with_fixed_doors(name, monkeypatch, tmp_path):
    monkeypatch.setattr("undercroft.topdown.graphs.layout.in_slots", lambda *_: None)
    pack = uc.load_pack(write_pack(tmp_path, DRAWN))
    graph = as_graph(SOLIDS[name]) | {"rooms": {"r1": {"kind": "cross"}, "r2": {"kind": "cross"}}}
    for seed, force in enumerate(("chasm", "secrets")):
        assert_is_exactly(uc.generate("dungeon", seed, 3, graph=graph, force=force, pack=pack), graph)


def test_a_room_whose_doors_would_touch_is_named(tmp_path):
    graph = as_graph([(1, each) for each in (0, 2, 3, 4)]) | {"rooms": {"r1": {"kind": "cramped"}}}
    with pytest.raises(uc.UndercroftError, match="too little wall for the doors of the room 'r1'"):
        uc.generate("dungeon", 1, graph=graph, pack=uc.load_pack(write_pack(tmp_path, DRAWN)))


def test_kinds_keys_and_one_way_doors_are_where_the_graph_says(tmp_path):
    level = uc.generate("dungeon", 42, graph=CRYPT)
    assert_is_exactly(level, CRYPT)
    rooms, things = {room.name: room for room in level.rooms}, {it.kind: it for it in level.entities}
    assert rooms["lair"].kind == "ring" and things["lock"].properties["key"] == "red_key"
    for kind, name in {"red_key": "crypt", "lock": "lair", "one_way_door": "hall"}.items():
        assert rooms[name].contains(things[kind].x, things[kind].y)
    for suffix in ("json", "tmx", "tmj", "ldtk"):
        level.save(tmp_path / f"a.{suffix}")
        assert uc.load(tmp_path / f"a.{suffix}") == level
    assert uc.generate("dungeon", 42, **level.options) == level


def graph(*links, **holds):
    rooms = {name: {"holds": held} for name, held in holds.items()}
    return {"entrance": "a", "exit": "z", "links": links, "rooms": rooms}


SPENT = {"key": "coin", "spends": True}
ONE_WAY = {"one_way": True}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (graph(["a", "z"], ["b", "c"]), "to the rooms 'b' and 'c'"),
        (graph(["z", "a", {"one_way": True}]), "to the room 'z'"),
        (graph(["a", "z", {"key": "k"}]), "between the rooms 'a' and 'z' needs 'k'"),
        (graph(["a", "b"], ["b", "z", {"key": "k"}], z="k"), "no order of play gets to the room 'z'"),
        (graph(["a", "z"], ["a", "b", {"one_way": True}]), "from 'a' to 'b' can be stranded in the room 'b'"),
        (
            graph(["a", "z", SPENT], ["a", "b", SPENT], a="coin"),
            "on the lock from 'a' to 'b' can be stranded",
        ),
        (graph(["a", "b", {"one_way": True}], ["b", "z", {"key": "k"}], a="k"), "stranded in the room 'b'"),
        (graph(*combinations("abcdz", 2), ["a", "e"]), "between the rooms 'a', 'b', 'c', 'd' and 'z' cannot"),
        (graph(["a", "z"], ["z", "a"]), "twice"),
        (graph(["a", "z", {"oneway": True}]), "one_way"),
        (graph(["a", "z"], a="rat_kign"), "The room 'a'"),
        (graph(*(["a", str(each)] for each in range(401))), "most allowed is 400"),
    ],
)
def test_a_graph_is_refused_with_the_rooms_at_fault(given, words):
    with pytest.raises(uc.UndercroftError, match=words):
        uc.generate("dungeon", 1, graph=given)


@pytest.mark.parametrize("seed", range(4))
def test_the_one_way_door_that_strands_him_is_named_though_the_room_has_another_door(seed):
    given = graph(["a", "z"], ["a", "b"], ["b", "c"], ["c", "d", ONE_WAY], ["d", "a", {"key": "k"}], a="k")
    with pytest.raises(uc.UndercroftError, match="door from 'c' to 'd' can be stranded in the room 'd'"):
        uc.generate("dungeon", seed, graph=given)


@pytest.mark.parametrize("seed", range(4))
def test_a_locked_room_is_not_reached_by_its_one_way_door_out(seed):
    links = ["a", "z", ONE_WAY], ["a", "b", {"key": "k"}], ["b", "a", ONE_WAY]
    with pytest.raises(uc.UndercroftError, match="no order of play gets to the room 'b'"):
        uc.generate("dungeon", seed, graph=graph(*links, z="k"))


def test_the_entrance_may_be_the_only_standard_room():
    given = graph(["a", "z"]) | {"rooms": {"z": {"kind": "shop"}}}
    assert_is_exactly(uc.generate("dungeon", 1, 2, graph=given), given)


def test_a_guarded_room_is_not_blamed_on_the_keys():
    pool = {"rooms": {"b": {"kind": "pool", "holds": "k"}}}
    links = ["a", "b"], ["a", "z", {"key": "k"}]
    with pytest.raises(uc.UndercroftError, match="a potion that he needs to pass the room 'b'"):
        uc.generate("dungeon", 1, 2, graph=graph(*links) | pool)
    # The potion is mostly scattered beyond the lock, but it has one room before it.
    given = graph(*links, ["a", "c"], *(["z", name] for name in "defg")) | pool
    for seed in range(4):
        assert_is_exactly(uc.generate("dungeon", seed, 2, graph=given), given)


def test_spent_keys_of_any_name_are_accepted_if_no_order_strands_him():
    given = graph(["a", "z", SPENT], ["a", "b", SPENT], a="coin", b="coin")
    assert_is_exactly(uc.generate("dungeon", 1, graph=given), given)


def test_planarity_agrees_with_eulers_formula_and_finds_a_least_tangle():
    rng, seen = Random(0), Counter()
    for _ in range(150):
        count = rng.randint(5, 9)
        cycle = [(each, (each + 1) % count) for each in range(count)]
        chords = [(a, b) for a, b in combinations(range(count), 2) if 1 < b - a < count - 1]
        edges = cycle + rng.sample(chords, rng.randint(2, min(len(chords), 9)))
        faces, tangle = faces_of(count, edges), tangle_in(count, edges)
        seen[len(tangle)] += 1
        if faces:
            sides = Counter((face[place - 1], face[place]) for face in faces for place in range(len(face)))
            assert sides == Counter([*edges, *(edge[::-1] for edge in edges)])
            assert count - len(edges) + len(faces) == 2 and not tangle
        else:
            assert len(tangle) in (5, 6)
    assert min(seen[0], seen[6]) > 10


def test_a_damaged_file_is_refused_or_laid_out():
    parse_and_generate(SAMPLE)
    refused = 0
    for place in range(0, len(SAMPLE), 3):
        try:
            parse_and_generate(SAMPLE[:place] + SAMPLE[place + 1 :])
        except uc.UndercroftError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("locks", [1, 3, 12])
def test_each_key_of_a_mission_is_needed(locks):
    for seed, depth in enumerate((1, 6, 13, 21)):
        level = uc.generate("dungeon", seed, depth, locks=locks, diagonals=seed % 2)
        assert_is_won(level)
        keys = {it.properties["key"] for it in level.entities if it.kind == "lock"}
        assert len(keys) == locks and "one_way_door" not in {it.kind for it in level.entities}
        assert ways_between_rooms(level) == links_of(level)
        mapped = level.__replace__(rules=level.rules.__replace__(goal=(level.exit,)))
        for key in keys:
            without = mapped.__replace__(entities=tuple(it for it in level.entities if it.kind != key))
            assert uc.prove(without).status == "impossible"


@pytest.mark.parametrize("options", [{"depth": 5, "locks": 1}, {"locks": 31}, {"locks": 1, "graph": CRYPT}])
def test_what_cannot_have_locks_says_so(options):
    with pytest.raises(uc.UndercroftError, match="locks"):
        uc.generate("dungeon", 1, **options)


def test_every_floor_of_a_four_way_run_is_won_four_ways():
    for branch in (0, 1):
        for level in uc.generate_run("dungeon", 3, branch=branch, diagonals=False):
            assert not level.rules.diagonals
            assert_is_won(level)


PACK = {
    "dungeon/areas.toml": "diagonals = false\nareas.prison.locks = 2\n"
    'floors.2.graph = "keep"\nfloors.7.locks = 0',
    "dungeon/kinds.toml": 'item.bone_key = { behaviour = "white_key", group = "key" }',
    "dungeon/graphs.toml": """[keep]
entrance = "gate"
exit = "lair"
links = [["gate", "market"], ["market", "nook"], ["nook", "lair", { key = "bone_key" }], ["nook", "gate"]]
rooms = { market.kind = "shop", nook = { kind = "nook", holds = ["bone_key"] }, lair.holds = ["goo"] }
""",
    "dungeon/rooms/nook.txt": "== nook\nweight: 0\n#+#####\n#.....+\n#.&.&.#\n+.....#\n#######\n",
}


def test_a_pack_says_diagonals_locks_and_graphs(tmp_path):
    pack = uc.load_pack(write_pack(tmp_path, PACK))
    for seed in range(4):
        level = uc.generate("dungeon", seed, 2, pack=pack)
        links = [("gate", "market"), ("market", "nook"), ("nook", "lair"), ("nook", "gate")]
        assert_is_exactly(level, {"entrance": "gate", "exit": "lair", "links": links})
        assert [room.kind for room in level.rooms][1:3] == ["shop", "nook"] and not level.rules.diagonals
    floors = [uc.generate("dungeon", 1, depth, pack=pack) for depth in (3, 6, 7)]
    assert [sum(it.kind == "lock" for it in floor.entities) for floor in floors] == [0, 2, 0]


def test_a_packs_wrong_graph_is_located(tmp_path):
    files = PACK | {"dungeon/areas.toml": 'floors.2.graph = "kep"'}
    with pytest.raises(uc.UndercroftError, match=r"areas\.toml:1:.*keep"):
        uc.load_pack(write_pack(tmp_path, files))


def test_a_graphs_file_gives_the_floor_that_its_tables_give(tmp_path):
    file = tmp_path / "graph.toml"
    file.write_text('entrance = "gate"\nexit = "lair"\nlinks = [["gate", "hall"], ["hall", "lair"]]')
    tables = {"entrance": "gate", "exit": "lair", "links": [["gate", "hall"], ["hall", "lair"]]}
    assert uc.generate("dungeon", 1, graph=file) == uc.generate("dungeon", 1, graph=tables)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [(None, "Cannot read the graph"), ("exit: lair", "not TOML"), ("#" * 2**18, "bytes at most")],
    ids=["missing", "no TOML", "too long"],
)
def test_a_graphs_file_that_cannot_be_read_is_named(tmp_path, text, complaint):
    file = tmp_path / "graph.toml"
    if text is not None:
        file.write_text(text)
    with pytest.raises(uc.UndercroftError, match=complaint) as refusal:
        uc.generate("dungeon", 1, graph=file)
    assert "graph.toml" in str(refusal.value)
