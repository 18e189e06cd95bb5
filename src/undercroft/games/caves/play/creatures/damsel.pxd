from undercroft.games.caves.play.creatures.parts cimport march
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World
