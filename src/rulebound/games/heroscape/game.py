"""Heroscape, as the table, the referee and the lab know it."""

from pathlib import Path

from rulebound.boards.folders import FolderGame
from rulebound.games.heroscape.components import OBJECTS, SCENARIOS, UNITS
from rulebound.games.heroscape.layers import c3g_terrain, shifting_ground
from rulebound.games.heroscape.rules import rulebook
from rulebound.games.heroscape.rules.rounds import play
from rulebound.games.heroscape.state import Battle


class Heroscape(FolderGame[Battle]):
    def ended_at_limit(self, state: Battle) -> bool:
        return state.ended_at_limit

    def first_player(self, state: Battle) -> int | None:
        return state.first_player

    def outdated(self, state: Battle) -> list[str]:
        rows = {**OBJECTS.rows(state.rules), **UNITS.rows(state.rules)}
        units = [card.unit for card in state.cards]
        return [unit.name for unit in units if UNITS.differs(unit, rows.get(unit.id))]


GAME = Heroscape(
    id="heroscape",
    title="Heroscape",
    text="Heroes and squads fight over stacked hex terrain. With C3G's rules it can be eaten away.",
    notice="Galactus's card is a stand-in, since the real one could not be had. The scenarios, the "
    "maps and the model of sight are our own, and the rulebooks were seen only at second hand.",
    state=Battle,
    rulebook=rulebook,
    layers=(c3g_terrain.layer, shifting_ground.layer),
    scenarios=SCENARIOS,
    default_scenario="duel",
    first_game="last-meal",
    play=play,
    examples=Path(__file__).parent / "examples",
    glossary=Path(__file__).parent / "glossary.toml",
)
