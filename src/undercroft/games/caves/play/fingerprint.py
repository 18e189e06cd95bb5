"""A digest of a game's whole state, the same in any process, compiled or not."""

from hashlib import blake2b

from msgspec import defstruct, msgpack

from undercroft.core.rng import Rng
from undercroft.games.caves.play import player, progress
from undercroft.games.caves.play.camera import Camera
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.world import World
from undercroft.platformer.body import Body
from undercroft.platformer.terrain import Box, Terrain

# Stored fingerprints cover these fields by name and in order, where the keys of a dict would be sorted.
_PlayerState = defstruct("PlayerState", player.FIELDS)
_ProgressState = defstruct("ProgressState", progress.FIELDS)


def fingerprint(*parts: object) -> str:
    return blake2b(msgpack.encode(parts, enc_hook=_plain, order="deterministic"), digest_size=8).hexdigest()


def _plain(part: object) -> object:
    match part:
        case Thing():
            (species, *identity), *rest = part.__getstate__()
            return species.name, identity, rest
        case progress.Progress():
            return _ProgressState(*part.__getstate__())
        case player.Player():
            return _PlayerState(*part.state())
        case Camera():
            return part.__getstate__()
        case World():
            return part.level.fingerprint, part.__getstate__()[1:]
        case Terrain():
            return part.cells, part.low, part.high, part.wear, part.boxes
        case Box():
            return part.x, part.y, part.width, part.height, part.flags, part.tile, part.vy
        case Body():
            return part.state()
        case Rng():
            return part.key, part.state
    raise NotImplementedError(f"a fingerprint cannot cover {type(part).__name__}")
