"""What else there is to say of a side-view level than its verdict. Start at `report`."""
