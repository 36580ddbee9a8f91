"""Wave 1: its leaflet, and its cards. Importing a part adds its clauses."""

from rulebound.games.battleground.layers.wave_1 import (
    characters,
    classifications,
    gear,
    stating,
    teleporters,
    terrain,
)
from rulebound.games.battleground.layers.wave_1.pieces import layer

__all__ = ["characters", "classifications", "gear", "layer", "stating", "teleporters", "terrain"]
