"""Whether the rows of a rule set hang together, once layers have added to them."""

from collections.abc import Collection, Iterable

from rulebound.games.battleground.components import CARDS, CHARACTERS, FORCES, GEAR, SCENARIOS
from rulebound.games.battleground.rules.deployment import map_of
from rulebound.games.battleground.rules.forces import read_roster
from rulebound.kernel.errors import BadInput, blaming, unknown
from rulebound.kernel.rulesets import RuleSet, power_rules


def _all_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise BadInput(unknown(what, name, known))


def check(rules: RuleSet) -> None:
    powers, characters = power_rules(rules), CHARACTERS.rows(rules)
    for character in characters.values():
        with blaming(f"The character '{character.id}'"):
            _all_known("power", character.skills, powers)
            _all_known("character", [character.version_of], characters)
    for gear in GEAR.rows(rules).values():
        with blaming(f"The gear '{gear.id}'"):
            _all_known("power", gear.powers, powers)
            _all_known("character", gear.iconic, characters)
            if gear.is_weapon and not gear.lines:
                raise BadInput("A weapon needs `lines`, or it could do nothing.")
    for card in CARDS.rows(rules).values():
        with blaming(f"The card '{card.id}'"):
            _all_known("power", [card.power], powers)
    for force in FORCES.rows(rules).values():
        with blaming(f"The force '{force.id}'"):
            read_roster(rules, force.characters)
    for plan in SCENARIOS.rows(rules).values():
        with blaming(f"The scenario '{plan.id}'"):
            if plan.players != (2,) or len(plan.forces) != 2:
                raise BadInput("It must be for two players, with two forces.")
            map_of(plan)
            for name in plan.forces:
                FORCES.find(rules, name)
