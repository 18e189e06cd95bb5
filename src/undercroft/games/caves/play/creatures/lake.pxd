from undercroft.games.caves.play.creatures.parts cimport march, near_player
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World
