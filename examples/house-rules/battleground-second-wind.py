"""A button, and a slot that remembers who has pressed it."""

from rulebound import Layer, Points

points = Points("battleground")
layer = Layer("second-wind", "Second wind")

SW_1 = layer.clause(
    "SW-1", "Second wind", "Once a game for each side, the character whose go it is heals a wound."
)
winded = layer.slot("winded", tuple[int, ...], ())


def can_recover(battle, start, _):
    if battle.actor.seat in winded(battle):
        return SW_1.refuses(battle, "This side has had its second wind.")
    return battle.actor.wounds > 0 or SW_1.refuses(battle, "It has no wound.")


@SW_1.button(points.prompt("go"), "second-wind", "Second wind", legal=can_recover)
def recover(battle, start, _):
    model = battle.actor
    winded.set(battle, (*winded(battle), model.seat))
    battle.change(model.id, wounds=model.wounds - 1)
    SW_1.tell(battle, f"{model.title} heals a wound.", seat=model.seat)


layer.example(
    "Teela heals one wound, and no second",
    position={"seat-0": ["teela M9 wounds=2"], "seat-1": ["skeletor M20"]},
    steps=["second-wind", "expect wounds teela = 1", "try second-wind -> refused by SW-1"],
)
