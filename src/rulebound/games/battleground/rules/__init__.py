"""The base game, chapter by chapter. Importing a chapter adds its clauses to the rulebook."""

from rulebound.games.battleground.rules import cards, facts, hits, openings, stakes
from rulebound.games.battleground.rules.book import rulebook

__all__ = ["cards", "facts", "hits", "openings", "rulebook", "stakes"]
