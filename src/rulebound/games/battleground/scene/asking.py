"""Shares out a prompt's verbs by the words of their choices, so a layer's verbs work too."""

from rulebound.boards.staging import Verb
from rulebound.games.battleground.rules.attacks import aim
from rulebound.games.battleground.rules.dice import Test
from rulebound.games.battleground.rules.goes import going as a_go
from rulebound.games.battleground.rules.movement import Move, opportunity
from rulebound.games.battleground.rules.shifts import Landing
from rulebound.games.battleground.scene import acting, aiming, building, going, hands, pools, spots
from rulebound.games.battleground.scene.picks import Held, Tap
from rulebound.games.battleground.scene.stage import Question
from rulebound.games.battleground.state import Battle, Model
from rulebound.kernel.seats import Seat

# Buttons that give up what is on offer.
_PASSES = ("stay", "done")


def ask(seat: Seat[Battle], tap: Tap, held: Held) -> Question:
    assert seat.number is not None
    question = Question(seat.state, tap, held, seat=seat, number=seat.number)
    if seat.prompt == a_go.name:
        acting.go(question, present)
        return question
    handled: tuple[str, ...] = ()
    if seat.prompt == "build":
        building.build(question)
        handled = building.VERBS
    elif any(question.choices(*going.VERBS)):
        going.move(question)
        handled = going.VERBS
    listed = [
        verb for verb in question.verbs.values() if verb.arguments and verb.name not in handled
    ]
    aimed = [verb for verb in listed if not verb.is_bare]
    for verb in listed:
        if verb.is_bare or len(aimed) > 1:
            _offer_each(question, verb)
        else:
            present(question, verb)
    _explain(question, listed)
    return question


def present(question: Question, verb: Verb) -> None:
    battle, frame = question.battle, question.frame
    match question.seat.prompt, verb.name:
        case "zone", "zone":
            spots.pick_zone(question, verb)
        case "deploy", "deploy":
            spots.deploy(question, verb)
        case "face", "face":
            spots.face(question, verb, battle.models[frame])
        case _ if spots.takes(question, verb):
            mover = battle.models[frame.model] if isinstance(frame, Landing) else None
            listed = {tuple(choice.words): choice for choice in question.choices(verb.name)}
            spots.pick_hexes(question, listed, verb.name, mover)
        case _ if aiming.takes(question, verb):
            aiming.pick_target(question, verb)
        case _ if hands.takes(question, verb):
            hands.pick_card(question, verb)
        case _:
            _offer_each(question, verb)


def _offer_each(question: Question, verb: Verb) -> None:
    question.offer_each(verb, "quiet" if verb.name in _PASSES else "plain")


def _explain(question: Question, listed: list[Verb]) -> None:
    """Show what the answer turns on."""
    battle, frame = question.battle, question.frame
    involved: list[Model] = []
    if isinstance(frame, Test):
        question.details += pools.itemised(battle, frame)
        question.focus += [*frame.roller.hexes, *(frame.target.hexes if frame.target else ())]
    elif question.seat.prompt == opportunity.name and isinstance(frame, Move):
        foe, mover = involved = [battle.models[frame.foe], frame.pace.model]
        question.picture.shots.append((foe.hexes, mover.hexes))
        question.picture.path = (mover.hexes[0], *frame.path)
        for weapon in foe.weapons:
            if any(choice.argument == weapon.id for choice in question.choices("strike")):
                blow = aim(battle, foe, weapon, mover, opportunity=True)
                question.details += pools.attack_lines(battle, blow)
    elif question.seat.prompt in ("bonus", "activate"):
        played = battle.cards[question.number].played
        if played and not question.details:
            question.details += hands.card_lines(battle, battle.card(played))
    if battle.goes:
        involved.append(battle.actor)
    elif question.seat.prompt == "bid":
        involved += battle.standing()
    question.focus += [hex_ for model in involved for hex_ in model.hexes]
    for verb in listed:
        if verb.rule.trait:
            question.describe(verb.rule)
