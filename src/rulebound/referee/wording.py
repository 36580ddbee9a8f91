"""A player's words, and those in the rules that they may stand for."""

import re
from collections.abc import Collection
from functools import lru_cache

from rulebound.kernel.files import slug

MAX_WORDS = 20

_FILLER = {"a", "an", "and", "are", "be", "can", "do", "does", "how", "i", "if", "in", "is", "it"}
_FILLER |= {"may", "my", "of", "on", "or", "the", "to", "what", "when", "who", "why", "with"}

# What players of any game say for the same thing.
_KIN = (
    "attack shoot fire hit strike",
    "wound damage hurt harm",
    "destroy kill dead slay",
    "move walk run",
    "height high higher elevation",
    "sight los see visible",
    "adjacent beside next",
    "engagement engaged disengage melee",
    "figure model miniature mini",
    "remove eat devour",
    "win victory",
    "tie tied draw",
)


def words_of(text: str) -> list[str]:
    return [word for word in slug(text).split("-") if word]


def respelt(asked: list[str], vocabulary: Collection[str]) -> list[str]:
    """The words that matter, joined or parted as the rules have them: "burn out", "spiderman"."""
    words: list[str] = []
    for word in asked[: 3 * MAX_WORDS]:
        if words and words[-1] not in _FILLER and words[-1] + word in vocabulary:
            words[-1] += word
        elif word in vocabulary or any(_stem(other) == _stem(word) for other in vocabulary):
            words.append(word)
        else:
            halves = ([word[:cut], word[cut:]] for cut in range(1, len(word) - 2))
            known = (
                two for two in halves if all(x in vocabulary and x not in _FILLER for x in two)
            )
            words += next(known, [word])
    return ([word for word in words if word not in _FILLER] or words)[:MAX_WORDS]


def alike(word: str, vocabulary: Collection[str]) -> dict[str, float]:
    """Each word that this one may stand for, and how surely: itself, its forms, or its kin."""
    stems = [list(map(_stem, line.split())) for line in _KIN]
    kin = {stem for line in stems if _stem(word) in line for stem in line}
    related = {other: 0.45 for other in vocabulary if _stem(other) in kin}
    return related | (_forms(word, vocabulary) or ({} if kin else _misspelt(word, vocabulary)))


def _forms(word: str, vocabulary: Collection[str]) -> dict[str, float]:
    stem = _stem(word)
    longer = {other: 0.7 for other in vocabulary if len(word) >= 4 and other.startswith(stem)}
    forms = {other: 0.9 for other in vocabulary if _stem(other) == stem}
    return longer | forms | ({word: 1.0} if word in vocabulary else {})


def _misspelt(word: str, vocabulary: Collection[str]) -> dict[str, float]:
    stem, slips = _stem(word), 1 if len(word) < 7 else 2
    # A slip loses at most one letter. Most words have no near one, and so spare the import.
    letters = set(stem)
    near = [other for other in vocabulary if len(letters.difference(other)) <= slips]
    if len(word) < 4 or not near:
        return {}
    from rapidfuzz.distance import OSA

    return {
        other: 0.6
        for other in near
        if OSA.distance(word, other) <= slips
        or (len(stem) > 4 and OSA.distance(stem, _stem(other)) <= 1)
    }


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(ing|ed|es|al|e|s)$", "", word)
