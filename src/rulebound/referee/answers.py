"""The whole answer to a player's question: rules, cards, and what none of them speaks of."""

from typing import NamedTuple

from rulebound.kernel.rulesets import RuleSet
from rulebound.referee.components import components_named
from rulebound.referee.search import MAX_QUESTION, Entry, index_of, search
from rulebound.referee.wording import words_of


class Answer(NamedTuple):
    entries: list[Entry]
    caveat: str


def look_up(rules: RuleSet, question: str) -> Answer:
    clauses = search(rules, question)
    found = [*clauses[:1], *components_named(rules, question), *clauses[1:]]
    strange = index_of(rules).strange(question[:MAX_QUESTION]) if question.strip() else []
    named = {word for entry in found for word in words_of(f"{entry.id} {entry.title}")}
    unheard = [f"“{word[:30]}”" for word in strange if word not in named and word.isalpha()]
    if not (found and unheard) or any(entry.kind == "component" for entry in found):
        return Answer(found, "")
    return Answer(found, f"No rule mentions {' or '.join(unheard[:3])}. These come nearest.")
