from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World
