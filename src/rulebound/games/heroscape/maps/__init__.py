"""Battlefields from map files, from typed text and from the maps that ship with the game."""

from rulebound.games.heroscape.maps.info import map_info
from rulebound.games.heroscape.maps.limits import MAX_MAP_BYTES
from rulebound.games.heroscape.maps.reading import read_map
from rulebound.games.heroscape.maps.shipped import BUILT_IN, built_in
from rulebound.games.heroscape.maps.typed import parse_hex, parse_piece, parse_space

__all__ = [
    "BUILT_IN",
    "MAX_MAP_BYTES",
    "built_in",
    "map_info",
    "parse_hex",
    "parse_piece",
    "parse_space",
    "read_map",
]
