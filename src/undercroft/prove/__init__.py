"""The searches that prove a level finishable, and the quick checks that the generators use."""
