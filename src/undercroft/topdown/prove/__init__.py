"""Whether a top-down floor can be finished, and how."""
