"""A layer. The rulebook knows nothing of it."""

from rulebound import Layer
from rulebound_pig.rules import Sty, may_hold

no_cowards = Layer("no-cowards", "No cowards", "Whoever leads must take risks.")
NC_1 = no_cowards.clause("NC-1", "No cowards", "A sole leader may not bank less than 30.")


@NC_1.forbids(may_hold)
def too_little_for_a_leader(sty: Sty, _: None) -> bool:
    return sty.pot < 30 and sty.scores[sty.roller] > sorted(sty.scores)[-2]
