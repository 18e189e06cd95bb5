from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int CRAMPED, CRAMPED_TURN

cpdef int side_of(Thing me, int x) except? -2
cpdef face_player(Thing me, World world)
cpdef bint faces_player(Thing me, World world, int across, int height) except -1
cpdef bint sees_player(Thing me, World world) except -1
cpdef bint over_player(Thing me, World world, int across, int down) except -1
cpdef bint near_player(Thing me, World world, int reach) except -1
cpdef bint has_roof(Thing me, World world) except -1
cpdef bint at_edge(Thing me, World world) except -1
cpdef bint turn_to(Thing me, int side) except -1
cpdef march(Thing me, int speed)
cpdef pace(Thing me, World world)
@cython.locals(in_the_way=bint)
cpdef chase(Thing me, World world, int speed, int leap)
cpdef hop(Thing me, World world, int across, int up)
cpdef head_for_player(Thing me, World world, int speed)
