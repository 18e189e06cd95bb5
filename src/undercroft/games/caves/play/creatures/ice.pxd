from undercroft.games.caves.play.creatures.parts cimport face_player, faces_player, near_player, over_player, pace
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World
