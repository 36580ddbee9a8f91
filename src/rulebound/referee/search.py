"""Finding the clauses and readings of a rule set by a player's words."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulebound.kernel.clauses import Clause
from rulebound.kernel.files import slug
from rulebound.kernel.layers import Layer
from rulebound.kernel.provenance import ASSUMED, Provenance
from rulebound.kernel.rulesets import RuleSet, natural
from rulebound.kernel.settings import Reading
from rulebound.referee.overrides import overrides
from rulebound.referee.wording import alike, respelt, words_of

SILENT = "The sources do not say."

_STANDINGS = {
    "printed": "Printed",
    "sourced": "From a second-hand source",
    "house": "A house rule",
    "recalled": "From unverified memory",
}


class Entry(Struct, frozen=True):
    """A clause in force, a reading, or a component such as a card.

    `parts` are titles and texts: a clause's named parts, such as powers, or a reading's answers.
    """

    id: str
    kind: Literal["clause", "reading", "component"]
    layer: str
    title: str
    text: str
    provenance: tuple[Provenance, ...]
    parts: tuple[tuple[str, str], ...] = ()
    overrides: tuple[str, ...] = ()
    overridden_by: tuple[str, ...] = ()

    @property
    def standing(self) -> str:
        """How far it can be trusted, in a sentence."""
        kinds = {part.kind for part in self.provenance}
        if kinds == {"assumed"} and self.kind == "component":
            return "Our own stand-in, not the official one."
        if kinds == {"assumed"}:
            return f"{SILENT} This is our reading."
        ours = ", and in part our reading" * ("assumed" in kinds)
        return next(f"{words}{ours}." for kind, words in _STANDINGS.items() if kind in kinds)


def search(rules: RuleSet, words: str | Iterable[str] = "") -> list[Entry]:
    """The entries that match, best first. With no words it is all of them, in the rules' order."""
    query = (words if isinstance(words, str) else " ".join(words))[:400]
    everything = _entries(rules)
    if not query.strip():
        return everything
    ids = {_squeezed(entry.id): entry for entry in everything}
    asked_ids = dict.fromkeys(map(_squeezed, [query, *re.split(r"[\s,]+", query)]))
    named = [ids[id] for id in asked_ids if id in ids]
    rest = [word for word in re.split(r"[\s,]+", query) if _squeezed(word) not in ids]
    ranked = [] if _squeezed(query) in ids else _ranked(everything, words_of(" ".join(rest)))
    return named + [entry for entry in ranked if entry not in named]


def _entries(rules: RuleSet) -> list[Entry]:
    entries, over = [], overrides(rules)
    for layer in rules.layers:
        entries += [
            _of_clause(each, over) for each in rules.clauses.values() if each.layer is layer
        ]
        readings = [each for each in layer.settings if isinstance(each, Reading)]
        readings.sort(key=lambda reading: natural(reading.id))
        entries += [_of_reading(reading, layer, rules.settings[reading.id]) for reading in readings]
    return entries


def _of_clause(clause: Clause, over: dict[str, tuple[str, ...]]) -> Entry:
    rules = [hook.rule for hook in clause.hooks if hook.rule is not clause]
    parts = tuple(dict.fromkeys((rule.title, rule.text) for rule in rules))
    above = tuple(sorted((id for id, under in over.items() if clause.id in under), key=natural))
    return Entry(
        clause.id,
        "clause",
        clause.layer.id,
        clause.title,
        clause.text,
        clause.provenance,
        parts,
        over.get(clause.id, ()),
        above,
    )


def _of_reading(reading: Reading, layer: Layer, answer: str) -> Entry:
    others = tuple((name, text) for name, text in reading.answers.items() if name != answer)
    text = reading.answers[answer]
    return Entry(reading.id, "reading", layer.id, reading.text, text, (ASSUMED,), others)


def _ranked(entries: list[Entry], asked: list[str]) -> list[Entry]:
    weighted = [_weights(entry) for entry in entries]
    vocabulary = {word for weights in weighted for word in weights}
    asked = respelt(asked, vocabulary)
    scores = [0.0] * len(entries)
    found = [0] * len(entries)
    for word in asked:
        near = alike(word, vocabulary)
        hits = [
            max((likeness * weights.get(other, 0) for other, likeness in near.items()), default=0)
            for weights in weighted
        ]
        # A word that few entries have says more than one that many have.
        rarity = 1 + 3 / (1 + sum(map(bool, hits)) ** 0.5)
        for place, hit in enumerate(hits):
            scores[place] += hit * rarity
            found[place] += bool(hit)
    for place, entry in enumerate(entries):
        if any(words_of(title) == asked for title in (entry.title, *dict(entry.parts))):
            scores[place] *= 2
    matching = [place for place, count in enumerate(found) if count and 2 * count >= len(asked)]
    matching.sort(key=lambda place: (-found[place], -scores[place]))
    return [entries[place] for place in matching]


def _weights(entry: Entry) -> dict[str, float]:
    """Each word of an entry, weighted by the most telling place where it stands."""
    is_clause = entry.kind == "clause"
    places = [
        (0.8, " ".join(text for _, text in entry.parts)),
        (1.0, entry.text),
        (2.5 if is_clause else 0.8, " ".join(title for title, _ in entry.parts)),
        (3.0 if is_clause else 1.2, f"{entry.id} {entry.title}"),
    ]
    weights: dict[str, float] = {}
    for weight, text in sorted(places):
        weights.update(dict.fromkeys(words_of(text), weight))
    return weights


def _squeezed(id: str) -> str:
    return slug(id).replace("-", "")
