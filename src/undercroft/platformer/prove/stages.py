"""The stages of a `RouteSearch`, each of which goes on from the last."""

TRAVEL = 0  # the controller's moves from spot to spot, with the ground left as it is
REARRANGE = 1  # also pushing blocks and breaking floors
IMPROVISE = 2  # also bare button presses from every state, for the jumps that the controller cannot do
