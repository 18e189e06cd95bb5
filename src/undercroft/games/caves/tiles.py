"""The built-in tiles of caves. Ids are stored in users' files: add rows, and never change one."""

from typing import Final

from undercroft.model.tiles import tile_table

#: Movement reads flags, never names, so a pack's tile behaves as its flags say.
CAVE_FLAGS: Final = (
    "solid",
    "liquid",
    "climbable",
    "platform",  # holds from above only
    "indestructible",
    "slippery",
    "deadly",  # kills on touch
    "spiked",  # kills whoever falls on it
    "springy",
    "pushable",
    "falling",  # drops after being stood on
    "fragile",  # wears away while stood on
    "clingable",  # can be hung from anywhere on its side
    "vein",  # yields gold when destroyed
)

CAVE_TILES: Final = tile_table(
    """
     0  .  air
     1  @  bedrock              solid indestructible
     2  #  rock                 solid
     3  %  earth                solid
     4  &  frozen_rock          solid
     5  =  stone                solid
     6  G  gold_stone           solid vein
     7  M  masonry              solid
     8  I  ice                  solid slippery
     9  1  rock_vein            solid vein
    10  2  rock_rich_vein       solid vein
    11  3  earth_vein           solid vein
    12  4  earth_rich_vein      solid vein
    13  5  frozen_rock_vein     solid vein
    14  6  frozen_rock_rich_vein solid vein
    15  7  stone_vein           solid vein
    16  8  stone_rich_vein      solid vein
    17  <  entrance
    18  >  exit
    19  H  ladder               climbable
    20  P  ladder_top           climbable platform
    21  |  vine                 climbable
    22  Y  vine_top             climbable
    23  T  tree_trunk           solid clingable
    24  t  tree_top             solid clingable
    25  ;  leaves               platform
    26  -  branch               platform
    27  ~  water                liquid
    28  L  lava                 liquid deadly
    29  B  push_block           solid pushable
    30  F  falling_platform     solid falling
    31  _  thin_ice             solid fragile
    32  ^  spikes               spiked
    33  u  spring_trap          springy
    34  {  arrow_trap_left      solid
    35  }  arrow_trap_right     solid
    36  ]  spear_trap_top       solid
    37  [  spear_trap_bottom    solid
    38  X  smash_trap           solid
    39  +  grave                solid
    40  x  marked_grave         solid
    41  A  altar                solid
    42  O  moai                 solid indestructible
    43  U  hull                 solid
    44  f  trap_floor           solid
    45  V  trap_ceiling         solid
    46  D  trap_door            solid
    47  S  statue               solid
    """,
    CAVE_FLAGS,
)
