"""Battleground, as the table, the referee and the lab know it."""

from pathlib import Path

from rulebound.boards.folders import FolderGame
from rulebound.games.battleground.components import SCENARIOS
from rulebound.games.battleground.layers import wave_1
from rulebound.games.battleground.rules import rulebook
from rulebound.games.battleground.rules.rounds import play
from rulebound.games.battleground.state import NOBODY, Battle


class Battleground(FolderGame[Battle]):
    def ended_at_limit(self, state: Battle) -> bool:
        return not state.winners and bool(state.standing())

    def first_player(self, state: Battle) -> int | None:
        return None if state.first == NOBODY else state.first


GAME = Battleground(
    id="battleground",
    title="Masters of the Universe: Battleground",
    text="Two small forces bid cards for initiative and fight over objectives. Wave 1 adds "
    "teleporters and force fields.",
    notice="Only the Wave 1 leaflet is printed. The rulebook could not be had, so the core rules "
    "are largely stand-ins, fitted to a fan's transcription of the cards.",
    state=Battle,
    rulebook=rulebook,
    layers=(wave_1.layer,),
    scenarios=SCENARIOS,
    default_scenario="battlefield",
    first_game="battlefield",
    play=play,
    examples=Path(__file__).parent / "examples",
    glossary=Path(__file__).parent / "glossary.toml",
)
