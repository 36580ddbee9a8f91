"""The base game, chapter by chapter. Importing a chapter adds its clauses to the rulebook."""

from rulebound.games.marvel_heroes.rules import (
    abilities,
    combat,
    facts,
    openings,
    outcome,
    rounds,
    stakes,
)
from rulebound.games.marvel_heroes.rules.book import rulebook

__all__ = ["abilities", "combat", "facts", "openings", "outcome", "rounds", "rulebook", "stakes"]
