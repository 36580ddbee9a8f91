"""C3G's rules for removing terrain, and Galactus. Importing a part adds its clauses."""

from rulebound.games.heroscape.layers.c3g_terrain import (
    devourer,
    herald,
    last_meal,
    powers,
    putting_back,
)
from rulebound.games.heroscape.layers.c3g_terrain.leaflet import layer

__all__ = ["devourer", "herald", "last_meal", "layer", "powers", "putting_back"]
