import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulebound
from rulebound.referee.search import search


def ids(rules, words):
    return [entry.id for entry in search(rules, words)]


def test_no_words_give_every_clause_in_force_and_every_reading(toy):
    rules = rulebound.load("summit", without=["S-6"])
    assert ids(rules, " ") == ["S-1", "S-2", "S-3", "S-4", "S-5", "S-7", "R1", "W-1", "W-2"]


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("s-5", "S-5"),
        ("S5", "S-5"),
        ("w 2", "W-2"),
        ("r1", "R1"),
        ("foothills", "S-6"),
        ("fothils", "S-6"),
        ("headwind", "W-1"),
        ("gale", "W-1"),
        ("pace", "S-3"),
        ("deals", "S-2"),
        ("does a bold climber roll more", "S-5"),
        (["night", "falls"], "W-2"),
    ],
)
def test_the_best_match_comes_first(toy, words, best):
    assert ids(toy, words)[0] == best


@pytest.mark.parametrize("words", ["xyzzy", "qqq zzzzzz", "?!", "S-99 plugh"])
def test_nonsense_finds_nothing(toy, words):
    assert ids(toy, words) == []


def test_a_reading_shows_the_answer_in_force(toy):
    (entry,) = search(rulebound.load("summit", settings={"R1": "first"}), "R1")
    assert (entry.kind, entry.text) == ("reading", "The one in the lowest seat does.")
    assert [part.kind for part in entry.provenance] == ["assumed"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text())
def test_any_text_gives_each_entry_at_most_once(toy, words):
    found = ids(toy, words)
    assert len(found) == len(set(found))


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("spiderman", "Spider-Man"),
        ("over hangs", "Overhangs"),
        ("los", "Line of sight"),
        ("elevation advantage", "Height advantage"),
    ],
)
def test_words_may_be_run_together_parted_or_a_players_own(words, title):
    assert title in search(rulebound.load("heroscape"), words)[0].title
