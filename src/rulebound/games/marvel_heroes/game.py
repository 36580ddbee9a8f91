"""Marvel Heroes, as the table, the referee and the lab know it."""

from pathlib import Path

from rulebound.boards.folders import FolderGame
from rulebound.games.marvel_heroes.components import SCENARIOS
from rulebound.games.marvel_heroes.layers import hfc_patch
from rulebound.games.marvel_heroes.rules import rulebook
from rulebound.games.marvel_heroes.rules.rounds import play
from rulebound.games.marvel_heroes.rules.victory import ran_out_of_rounds
from rulebound.games.marvel_heroes.state import City


class MarvelHeroes(FolderGame[City]):
    def ended_at_limit(self, state: City) -> bool:
        return ran_out_of_rounds(state)

    def first_player(self, state: City) -> int | None:
        return state.opener


GAME = MarvelHeroes(
    id="marvel-heroes",
    title="Marvel Heroes",
    text="Teams of heroes race to solve New York's headlines, while their rivals play the "
    "villains. The HFC patch settles the timing of combat.",
    notice="The die faces and nearly every card's numbers and effects are stand-ins, so games here "
    "say nothing of the real teams' balance. The base rules follow a published summary.",
    state=City,
    rulebook=rulebook,
    layers=(hfc_patch.layer,),
    scenarios=SCENARIOS,
    default_scenario="born-again",
    first_game="born-again",
    play=play,
    examples=Path(__file__).parent / "examples",
    glossary=Path(__file__).parent / "glossary.toml",
)
