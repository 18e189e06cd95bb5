"""Whether a cave can be finished, and how."""
