"""The painter turns placed rooms into tiles."""
