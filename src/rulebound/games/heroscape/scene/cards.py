"""The face of an army card."""

from functools import lru_cache

from rulebound.boards.staging import power_lines
from rulebound.games.heroscape.components import Unit
from rulebound.games.heroscape.drawing.icons import card_icon
from rulebound.kernel.provenance import describe, doubt, is_invented
from rulebound.kernel.rulesets import RuleSet
from rulebound.kernel.scenes import Card, Line


@lru_cache(maxsize=256)
def unit_card(rules: RuleSet, unit: Unit, seat: int | None) -> Card:
    kind = f"{unit.uniqueness} {'hero' if unit.figures == 1 else 'squad'}".capitalize()
    traits = (unit.general, unit.species, unit.role, unit.personality)
    about = ", ".join([*filter(None, traits), f"{unit.size} {unit.height}"])
    stats = {
        "Life": unit.life,
        "Move": unit.move,
        "Range": unit.range,
        "Attack": unit.attack,
        "Defense": unit.defense,
    }
    return Card(
        unit.name,
        f"{kind} · {unit.points} points" + doubt(unit.provenance),
        card_icon(unit.id, seat),
        tuple((name, str(value)) for name, value in stats.items()),
        lines=(*power_lines(rules, unit.powers), Line("", f"{about}.")),
        provenance=describe(unit.provenance),
        stand_in=is_invented(unit.provenance),
    )
