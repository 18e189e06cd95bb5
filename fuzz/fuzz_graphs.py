"""Room graphs in TOML. One that is accepted must be read back from its record, and laid out or refused."""

from fuzz.target import Target
from undercroft import generate
from undercroft.model.room_graph import room_graph
from undercroft.packs.graph_file import GRAPH_FILE

SAMPLE = b"""entrance = "hall"
exit = "lair"
links = [["hall", "crypt"], ["hall", "lair", { key = "red_key", spends = true }], ["crypt", "well"],
         ["well", "hall", { one_way = true }]]
rooms.crypt.holds = ["red_key", "rat"]
rooms.lair = { kind = "ring" }
"""


def parse_and_generate(data: bytes) -> None:
    graph = GRAPH_FILE.parse(data)
    assert room_graph(graph.record()) == graph
    if len(graph.rooms) <= 8:
        generate("dungeon", 1, graph=graph.record())


TARGETS = {"graph": Target(parse_and_generate, lambda: [SAMPLE])}
