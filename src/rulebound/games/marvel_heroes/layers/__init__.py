"""What may be stacked on the base game."""
