import errno
import os
import signal
import subprocess
import sys

import pytest

import undercroft as uc
from tests.command import python, undercroft
from tests.formats.replay.games import at_random, by_the_proofs, chain, hall, sample, through_the_halls
from tests.games.caves.play.scenes import ATTACK, RIGHT, UP
from undercroft.formats.replay import growing_file, transcript
from undercroft.formats.replay.reader import load_replay
from undercroft.formats.replay.recorder import Recorder
from undercroft.games.caves.play.sources import Chain

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and limits")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


def round_trip(game, inputs, path):
    with Recorder(game, path) as recorder:
        for given in inputs:
            recorder.step(given)
    replay = load_replay(path)
    verdict = replay.verify()
    *_, again = replay.play()
    assert (verdict.status, verdict.steps, again.fingerprint) == ("verified", game.steps, game.fingerprint)
    return replay


@pytest.mark.parametrize("depth", [1, 4, 6, 10, 14, 16])
@pytest.mark.parametrize("peaceful", [False, True])
def test_random_play_in_a_cave_replays(depth, peaceful, path):
    game = uc.CaveGame(uc.generate("caves", depth, depth=depth), peaceful)
    assert round_trip(game, at_random(depth, 200, 2048), path).peaceful == peaceful


def test_a_run_carries_each_level_and_what_the_tunnel_man_has_had(path):
    game = uc.CaveGame.run(3, depth=3, peaceful=True, donated=2500)
    replay = round_trip(game, by_the_proofs(game, 2), path)
    assert [level.depth for level in replay.levels] == [3, 4, 5]
    assert (replay.levels[-1], replay.donated) == (game.level, 2500)


def test_a_chain_that_comes_back_to_a_level_replays(path):
    loop = hall("LOOP", "LOOP")
    game = uc.CaveGame(loop, source=Chain({"LOOP": loop}.get))
    inputs = (given for given, _ in zip(through_the_halls(game), range(150), strict=False))
    assert len(round_trip(game, inputs, path).levels) == game.levels_begun > 2


def test_a_walk_carries_each_floor_once_however_often_it_is_entered(path):
    walk = uc.DungeonWalk.run(5)

    def moves():
        yield from by_the_proofs(walk, 2)
        yield from [uc.Move.STAIRS] * 3

    assert [level.depth for level in round_trip(walk, moves(), path).levels] == [1, 2, 3]
    assert walk.level.depth == 2


@pytest.mark.parametrize("options", [{"depth": 4}, {"branch": 1}, {"depth": 26}])
def test_a_lone_floor_replays_to_its_win(options, path):
    walk = uc.DungeonWalk(uc.generate("dungeon", 9, **options))
    round_trip(walk, by_the_proofs(walk, 1), path)
    assert walk.phase == "won"


def test_steps_after_the_end_and_refused_inputs_are_not_recorded(path):
    game = chain()
    with Recorder(game, path) as recorder:
        with pytest.raises(uc.UndercroftError, match="not a set of buttons"):
            recorder.step(-1)
        for given in through_the_halls(game):
            recorder.step(given)
        recorder.step(RIGHT)
    assert path.read_bytes() == sample("caves")
    with pytest.raises(uc.UndercroftError, match="closed"):
        recorder.step(0)


def test_the_file_is_a_sound_replay_after_every_step(path):
    game = chain()
    with Recorder(game, path) as recorder:
        for given in through_the_halls(game):
            recorder.step(given)
            verdict = load_replay(path).verify() if path.exists() else None
            assert game.steps < 30 if verdict is None else verdict.status == "unfinished"
            assert verdict is None or game.steps - verdict.steps < 30


def test_only_a_new_game_can_be_recorded_and_only_through_its_recorder(path):
    played, favoured, game = chain(), chain(), chain()
    played.step(0)
    favoured.player.progress.hearts = 99
    for unfit in (played, favoured, "a game"):
        with pytest.raises(uc.UndercroftError, match=r"from its start|Give a CaveGame"):
            Recorder(unfit, path)
    with Recorder(game, path) as recorder:
        game.step(0)
        with pytest.raises(uc.UndercroftError, match="without its recorder"):
            recorder.step(0)


def test_an_older_file_stays_until_there_is_something_to_write(path):
    with Recorder(chain(), path) as older:
        older.step(1)
    precious = path.read_text()
    Recorder(chain(), path).close()
    with Recorder(chain(), path) as recorder:
        recorder.step(0)
        assert path.read_text() == precious
        recorder.flush()
        assert load_replay(path).inputs == (0,)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("name", ["a.lvl", "a.JSON", "a.tmx", "a.tmj", "a.ldtk"])
def test_a_level_s_name_is_refused(tmp_path, name):
    with pytest.raises(uc.UndercroftError, match="a name for a level"):
        Recorder(chain(), tmp_path / name)


@pytest.mark.parametrize("text", ["precious", 'It starts {"format":"undercroft-replay"', "\0\0"])
def test_a_file_that_is_no_replay_is_refused(path, text):
    path.write_text(text)
    with pytest.raises(uc.UndercroftError, match="not a replay"):
        Recorder(chain(), path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_or_a_replay_in_any_encoding_is_replaced(path, encoding):
    path.touch()
    for given in (1, 2):
        with Recorder(chain(), path) as recorder:
            recorder.step(given)
        path.write_text(path.read_text(), encoding=encoding)
        assert load_replay(path).inputs == (given,)


@pytest.mark.parametrize(("name", "fix"), [("no/game.replay", "Make its folder"), ("", "not a folder")])
def test_a_place_that_cannot_be_written_is_refused_at_once(tmp_path, name, fix):
    with pytest.raises(uc.UndercroftError, match=fix):
        Recorder(chain(), tmp_path / name)


@pytest.mark.parametrize("problem", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_write_that_stops_half_way_is_undone(path, monkeypatch, problem):
    write_all = growing_file._write_all

    def stop_half_way(file, data):
        monkeypatch.undo()
        write_all(file, data[: len(data) // 2])
        raise problem

    with Recorder(chain(), path) as recorder:
        for _ in range(59):
            recorder.step(0)
        before = path.read_bytes()
        monkeypatch.setattr(growing_file, "_write_all", stop_half_way)
        with pytest.raises(uc.UndercroftError if isinstance(problem, OSError) else KeyboardInterrupt):
            recorder.step(0)
        assert recorder.closed
    assert path.read_bytes() == before


def test_an_interruption_in_the_middle_of_a_step_leaves_it_unfinished(path):
    def interrupt(name):
        raise KeyboardInterrupt

    game = uc.CaveGame(hall("FIRST", "SECOND"), source=Chain(interrupt))
    with pytest.raises(KeyboardInterrupt), Recorder(game, path) as recorder:
        for step in range(500):
            recorder.step(RIGHT | UP | ATTACK * (game.phase == "tally" and step % 2))
    assert load_replay(path).verify().status == "unfinished"


def test_a_recording_stops_short_of_what_could_not_be_read(path, monkeypatch):
    monkeypatch.setattr(transcript, "MAX_FILE_BYTES", 3000)
    with pytest.raises(uc.UndercroftError, match="limit"), Recorder(chain(), path) as recorder:
        for _ in range(1000):
            recorder.step(0)
    assert path.stat().st_size <= 3000 and load_replay(path).verify().status == "unfinished"


RECORD = """
import sys
import undercroft as uc
from undercroft.formats.replay.recorder import Recorder

game = uc.CaveGame.run(1, peaceful=True) if sys.argv[1] == "caves" else uc.DungeonWalk.run(1)
recorder = Recorder(game, sys.argv[2])
"""


@posix
@pytest.mark.parametrize(("style", "kept"), [("caves", 90), ("dungeon", 100)])
def test_a_killed_game_leaves_a_replay_that_plays_and_says_that_it_is_unfinished(style, kept, path):
    script = RECORD + "for _ in range(100): recorder.step(8)\nprint(flush=True)\ninput()"
    command = [sys.executable, "-c", script, style, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGKILL)
        assert game.wait() == -signal.SIGKILL
    code, out, _ = undercroft("replay", path)
    assert code == 0 and ": unfinished: " in out and f" {kept} steps" in out and "verified" not in out


@posix
def test_a_disk_that_fills_keeps_the_game_so_far(path):
    script = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
try:
    while True:
        recorder.step(0)
except uc.UndercroftError as error:
    print(error)
"""
    code, out, err = python("-c", RECORD + script, "caves", path)
    assert (code, err) == (0, "") and "Free some space" in out
    assert path.stat().st_size > 19_500 and load_replay(path).verify().status == "unfinished"


@posix
def test_a_pipe_gets_one_end_line():
    outlet, inlet = os.pipe()
    game = chain()
    with Recorder(game, f"/dev/fd/{inlet}") as recorder:
        for given in through_the_halls(game):
            recorder.step(given)
    os.close(inlet)
    with os.fdopen(outlet, "rb") as pipe:
        assert pipe.read() == sample("caves")


@pytest.mark.parametrize(("safe_fall", "ending"), [(None, "a win"), (1, "death")])
def test_a_platform_game_is_recorded_and_shown(tmp_path, safe_fall, ending):
    mapping = {"solid": ["#"], "empty": ["."], "start": "S", "goal": "G"}
    level = uc.from_grid(["S.....", "#.....", "#.....", "#...G.", "######"], mapping=mapping)
    game = uc.PlatformGame(level, uc.Hero(jump_height=2, jump_distance=3, speed=4, safe_fall=safe_fall))
    with uc.Recorder(game, tmp_path / "game.replay") as recorder:
        for _ in range(60):
            recorder.step(uc.Button.RIGHT | uc.Button.BOMB)
    replay = uc.load_replay(tmp_path / "game.replay")
    verdict = replay.verify()
    assert (verdict.status, verdict.steps) == ("verified", game.steps)
    assert f"ending in {ending}" in verdict.reason
    *_, shown = replay.as_shown().play()
    assert shown.position == pytest.approx(game.position, abs=0.1)
    assert shown.player.bombs == uc.CaveGame(level).player.bombs
