"""Aetherium, with its Universal Code. `game.GAME` puts the parts together."""
