"""The search that plays a whole game, knowing only its `Game` protocol and the lie of the land."""
