"""Shares out a prompt's verbs by the shape of their arguments, so a layer's verbs work too."""

from rulebound.boards.staging import Verb
from rulebound.games.aetherium.scene import acting, aiming, deploying, ordering, pointing
from rulebound.games.aetherium.scene.picks import Held, Tap
from rulebound.games.aetherium.scene.stage import Question
from rulebound.games.aetherium.state import Server
from rulebound.kernel.seats import Seat

# By a verb that the prompt knows.
_HANDLERS = {
    "order": ordering.order,
    "token": deploying.hide_a_token,
    "deploy": deploying.deploy,
    "place": deploying.regroup,
    "disrupt": aiming.trigger,
    "safeguard": aiming.trigger,
}
_PASSES = ("decline", "stop", "back", "pass")


def ask(seat: Seat[Server], tap: Tap, held: Held) -> Question:
    question = Question(seat.state, tap, held, seat=seat)
    server, verbs = question.server, question.verbs
    tapped = [verb for verb in verbs.values() if pointing.takes(server, verb)]
    if mode := next((verb for verb in tapped if verb.name == held.mode), None):
        question.keep = Held(mode.name)
        pointing.point(question, mode)
        question.describe(mode.rule)
        question.link("Back", Held(), "quiet")
    elif seat.prompt == "act":
        acting.act(question)
    elif known := next((name for name in _HANDLERS if name in verbs), None):
        _HANDLERS[known](question, verbs.pop(known))
    elif tapped:
        pointing.point(question, verbs.pop(tapped[0].name))
    if not question.keep.mode:
        for verb in question.verbs.values():
            _offer_the_rest(question, verb)
    return question


def _offer_the_rest(question: Question, verb: Verb) -> None:
    if pointing.takes(question.server, verb):
        question.link(f"{verb.rule.title}…", Held(verb.name))
    elif not verb.is_bare:
        question.offer_each(verb)
    elif question.may_press(verb):
        question.offer((verb.name, None), "quiet" if verb.name in _PASSES else "plain")
