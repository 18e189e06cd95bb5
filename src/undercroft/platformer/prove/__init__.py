"""Whether a side-view level can be finished, and how."""
