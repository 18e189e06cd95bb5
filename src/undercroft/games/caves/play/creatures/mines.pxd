from undercroft.games.caves.play.creatures.parts cimport has_roof, head_for_player, march, near_player, over_player
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World
