"""The Phaser example, served from a copy of its folder."""

import json
import shutil
import subprocess
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import run
from tests.formats.test_user_tileset import art, drawn
from tests.formats.tiled_tools import needs_tiled
from tests.formats.tiled_tools import run as run_program
from tests.games.caves.play.scenes import drawn as drawn_cave
from tests.requirements import require

SCENE = "game.scene.scenes[0]"


def fetch_phaser(folder):
    """Only the file that the page loads. `npm install` would unpack thousands more."""
    npm = shutil.which("npm")
    require("NPM", npm, "npm is not installed")
    version = json.loads((folder / "package.json").read_text())["dependencies"]["phaser"]
    command = [npm, "pack", f"phaser@{version}", "--silent", "--prefer-offline", "--no-update-notifier"]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=300, check=False)
    require("NPM", done.returncode == 0, f"npm could not fetch Phaser {version}")
    script = folder / "node_modules/phaser/dist/phaser.min.js"
    script.parent.mkdir(parents=True)
    with tarfile.open(folder / f"phaser-{version}.tgz") as package:
        script.write_bytes(package.extractfile("package/dist/phaser.min.js").read())


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """The example's folder, and its address."""
    folder = tmp_path_factory.mktemp("site") / "phaser"
    shutil.copytree(run.ROOT / "examples/phaser", folder, ignore=shutil.ignore_patterns("node_modules"))
    fetch_phaser(folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def started(visit, address):
    page = visit(address, viewport={"width": 320, "height": 240})
    page.wait_for_function(f"{SCENE}?.keys")
    return page


def pushed(page, key, side):
    """Hold a key until the player is stopped, and give that side of his box, in cells."""
    page.keyboard.down(key)
    page.wait_for_function(f"{SCENE}.player.body.blocked.{key.removeprefix('Arrow').lower()}")
    edge = page.evaluate(f"{SCENE}.player.body.{side} / {SCENE}.cell")
    page.keyboard.up(key)
    return pytest.approx(edge, abs=0.15)


def test_in_a_cave_he_falls_to_the_ground_and_is_stopped_by_rock(site, visit):
    folder, address = site
    level = drawn_cave(".<.... ...#.> ######", s="snake")
    level.save(folder / "level.tmj")
    page, (x, y) = started(visit, address), level.entrance
    assert pushed(page, "ArrowDown", "bottom") == y + 2
    assert pushed(page, "ArrowRight", "right") == x + 2


def test_in_a_dungeon_he_passes_a_door_and_is_stopped_by_walls(site, visit):
    folder, address = site
    drawn("####### #<.+..# #####.# #######").save(folder / "level.tmj")
    page = started(visit, address)
    assert pushed(page, "ArrowRight", "right") == 6
    assert pushed(page, "ArrowUp", "top") == 1


@needs_tiled
def test_a_users_tileset_serves_once_tiled_has_embedded_it(site, visit):
    folder, address = site
    drawn("##### #<..# #####").save(folder / "own.tmx", tileset=art(folder / "art"))
    run_program("tiled", "--export-map", "json", "--embed-tilesets", folder / "own.tmx", folder / "level.tmj")
    assert pushed(started(visit, address), "ArrowRight", "right") == 4
