"""Battleground at the referee's desk."""
