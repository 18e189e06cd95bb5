"""A module for each subcommand. Each imports heavy things only when it is run."""
