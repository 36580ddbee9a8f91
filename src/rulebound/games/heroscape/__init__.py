"""Heroscape, with C3G terrain removal. `game.GAME` puts the parts together."""
