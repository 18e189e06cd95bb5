"""`undercroft pack check`: all that is wrong with a pack, found by reading it, walking it and using it."""
