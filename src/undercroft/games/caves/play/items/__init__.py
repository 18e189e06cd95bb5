"""What can be carried, collected or shot."""
