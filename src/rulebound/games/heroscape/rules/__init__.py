"""The master game, chapter by chapter. Importing a chapter adds its clauses to the rulebook."""

from rulebound.games.heroscape.rules import (
    cards,
    deployment,
    facts,
    hits,
    movement,
    openings,
    special_terrain,
    stakes,
)
from rulebound.games.heroscape.rules.book import rulebook

__all__ = [
    "cards",
    "deployment",
    "facts",
    "hits",
    "movement",
    "openings",
    "rulebook",
    "special_terrain",
    "stakes",
]
