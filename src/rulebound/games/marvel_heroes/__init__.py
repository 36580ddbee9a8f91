"""Marvel Heroes, with the HFC patch. `game.GAME` puts the parts together."""
