"""A new phase, with a roll of its own."""

from rulebound import Dice, Layer, Points

points = Points("aetherium")
layer = Layer("surge", "Surge")

SU_1 = layer.clause(
    "SU-1", "Surge", "When you re-calibrate, roll a six-sided die. On a 5 or 6, gain 2 more RAM."
)


@SU_1.phase(points.procedure("recalibration"), "surge", after="ram")
def roll_for_a_surge(server, seat):
    server.roll(Dice((1, 2, 3, 4, 5, 6), 1), seat, "surge", surge)


def surge(server, seat, dice):
    gain = 2 if dice[0] >= 5 else 0
    server.ram[seat] += gain
    SU_1.tell(server, f"The surge gives {gain} RAM.", seat=seat, dice=dice)


for face, ram in ((4, 4), (5, 6)):
    layer.example(
        f"On a {face}, Mother Hiss has {ram} RAM",
        position={
            "phase": "recalibrate",
            "seat-0": ["mother-hiss 6,5"],
            "seat-1": ["wallwright 5,5"],
        },
        steps=[f"roll {face}", f"expect ram 0 = {ram}"],
    )
