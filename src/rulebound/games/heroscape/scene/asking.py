"""Shares out a prompt's verbs by the shape of their arguments, so a layer's verbs work too."""

from rulebound.boards.staging import Verb
from rulebound.games.heroscape.rules.markers import marking
from rulebound.games.heroscape.scene import acting, card_choices, putting_back, removing, setting_up
from rulebound.games.heroscape.scene.picks import Held, Tap
from rulebound.games.heroscape.scene.stage import Question
from rulebound.games.heroscape.state import Battle
from rulebound.games.heroscape.words import CARD, SPACE, UNIT
from rulebound.kernel.seats import Seat

# Buttons that give up what is on offer. They lead only when nothing else is worth doing.
_PASSES = ("end-move", "end-attack", "continue", "decline", "done", "let-go", "back")


def ask(seat: Seat[Battle], tap: Tap, held: Held) -> Question:
    question = Question(seat.state, tap, held, seat=seat)
    listed = [verb for verb in question.verbs.values() if verb.arguments and not verb.is_bare]
    by_figure = [verb for verb in listed if acting.takes(question, verb)]
    if by_figure:
        acting.act(question, by_figure)
    for verb in listed:
        if verb not in by_figure:
            _offer_verb(question, verb)
    _offer_buttons(question)
    return question


def _offer_verb(question: Question, verb: Verb) -> None:
    match question.seat.prompt, verb.name:
        case marking.name, "mark":
            card_choices.place_markers(question, verb)
        case "zone", "zone":
            setting_up.pick_zone(question, verb)
        case "remove-terrain", "remove":
            removing.gather(question, verb)
        case "put-back", "put":
            putting_back.put_back(question, verb)
        case "remove-terrain", "lift":
            putting_back.lift(question, verb)
        case _ if verb.notation is SPACE and not question.picture.pips:
            setting_up.pick_space(question, verb)
        case _ if verb.notation is UNIT:
            setting_up.draft(question, verb)
        case _ if verb.notation is CARD and not question.offered_cards:
            card_choices.pick_card(question, verb)
        case _:
            question.offer_each(verb)


def _offer_buttons(question: Question) -> None:
    for verb in filter(question.may_press, question.verbs.values()):
        option = (verb.name, None)
        is_led = any(button.style == "main" for button in question.buttons)
        if verb.name in _PASSES:
            question.offer(option, "quiet" if is_led else "main" if question.is_idle else "plain")
        else:
            question.offer(option, "plain" if is_led else "main")
            if verb.rule.trait:
                question.describe(verb.rule)
