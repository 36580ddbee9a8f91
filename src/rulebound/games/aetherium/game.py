"""Aetherium, as the table, the referee and the lab know it."""

from pathlib import Path

from rulebound.boards.folders import FolderGame
from rulebound.games.aetherium.components import PROFILES, SCENARIOS, TILES
from rulebound.games.aetherium.layers import universal_code
from rulebound.games.aetherium.rules import rulebook
from rulebound.games.aetherium.rules.programs import as_played
from rulebound.games.aetherium.rules.turns import play
from rulebound.games.aetherium.state import NOBODY, Server


class Aetherium(FolderGame[Server]):
    def first_player(self, state: Server) -> int | None:
        return None if state.first == NOBODY else state.first

    def outdated(self, state: Server) -> list[str]:
        rows = PROFILES.rows(state.rules)
        played = {id: as_played(state, profile) for id, profile in rows.items()}
        profiles = [program.profile for program in state.programs]
        tiles = [tile.rows for tile in TILES.rows(state.rules).values()]
        return [
            *(each.name for each in profiles if PROFILES.differs(each, played.get(each.id))),
            *(schema.title for schema in state.schemas if schema.rows not in tiles),
        ]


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
