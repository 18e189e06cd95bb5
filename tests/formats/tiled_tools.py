"""Running Tiled itself, and editing a TMX file as a designer would."""

import os
import subprocess
from xml.etree import ElementTree

import pytest

import undercroft as uc

needs_tiled = pytest.mark.usefixtures("tiled")


def run(*command):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(list(map(str, command)), env=environment, check=True, capture_output=True, timeout=120)


class Edit:
    def __init__(self, level, folder):
        self.path = folder / "level.tmx"
        level.save(self.path)
        self.root = ElementTree.parse(self.path).getroot()
        self.width = level.width

    def gid(self, name):
        return int(self.root.find(f"tileset/tile[@type='{name}']").get("id")) + 1

    def data(self, layer="terrain"):
        return self.root.find(f".//layer[@name='{layer}']/data")

    def gids(self, layer="terrain"):
        return [int(word) for word in self.data(layer).text.split(",")]

    def paint(self, x, y, tile, layer="terrain"):
        gids = self.gids(layer)
        gids[y * self.width + x] = self.gid(tile) if isinstance(tile, str) else tile
        self.data(layer).text = ",".join(map(str, gids))

    def object(self, kind):
        return self.root.find(f".//object[@type='{kind}']")

    def drag(self, kind, dx, dy):
        """By pixels."""
        thing = self.object(kind)
        thing.attrib |= {"x": str(float(thing.get("x")) + dx), "y": str(float(thing.get("y")) + dy)}

    def delete(self, kind):
        self.root.find(f".//object[@type='{kind}']/..").remove(self.object(kind))

    def add(self, **attributes):
        layer = self.root.find("objectgroup[@name='entities']")
        return ElementTree.SubElement(
            layer, "object", {name: str(value) for name, value in attributes.items()}
        )

    def save(self):
        ElementTree.ElementTree(self.root).write(self.path, "utf-8")
        return self.path

    def load(self):
        return uc.load(self.save())
