from undercroft.games.caves.play.creatures.parts cimport near_player, pace
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World
