"""Aetherium, as the table, the referee and the lab know it."""

from pathlib import Path

from rulebound.boards.folders import FolderGame
from rulebound.games.aetherium.components import SCENARIOS
from rulebound.games.aetherium.layers import universal_code
from rulebound.games.aetherium.rules import rulebook
from rulebound.games.aetherium.rules.turns import play
from rulebound.games.aetherium.state import NOBODY, Server


class Aetherium(FolderGame[Server]):
    def first_player(self, state: Server) -> int | None:
        return None if state.first == NOBODY else state.first


GAME = Aetherium(
    id="aetherium",
    title="Aetherium",
    text="Programs fight for Nodes and Pylons on tiles that shift and turn beneath them.",
    notice="Only the quick reference is official. The rest of the rules come from second-hand "
    "accounts or are our own, and the die, damage tables, tiles, maps and all ten programs are "
    "stand-ins.",
    state=Server,
    rulebook=rulebook,
    layers=(universal_code.layer,),
    scenarios=SCENARIOS,
    default_scenario="system-purge",
    first_game="tutorial",
    play=play,
    examples=Path(__file__).parent / "examples",
    glossary=Path(__file__).parent / "glossary.toml",
)
