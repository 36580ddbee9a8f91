"""The base game, chapter by chapter. Importing a chapter adds its clauses to the rulebook."""

from rulebound.games.aetherium.rules import (
    cards,
    facts,
    movement,
    openings,
    scenarios,
    stakes,
    triggers,
)
from rulebound.games.aetherium.rules.book import rulebook

__all__ = ["cards", "facts", "movement", "openings", "rulebook", "scenarios", "stakes", "triggers"]
