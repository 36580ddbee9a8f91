"""What may be stacked on the master game."""
