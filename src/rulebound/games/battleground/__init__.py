"""Masters of the Universe: Battleground."""
