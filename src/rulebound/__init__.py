"""Rulebound: a tabletop engine in which rules are layers. docs/python.md lists what is public."""

from rulebound.kernel.catalogue import Points
from rulebound.kernel.chance import Dice, Draw
from rulebound.kernel.errors import BadInput
from rulebound.kernel.layers import Layer
from rulebound.kernel.loading import load
from rulebound.kernel.match import Match
from rulebound.kernel.procedures import Procedure, Prompt
from rulebound.kernel.rulesets import RuleSet
from rulebound.kernel.verdicts import IllegalChoice, UnreadableChoice, Verdict

__all__ = [
    "BadInput",
    "Dice",
    "Draw",
    "IllegalChoice",
    "Layer",
    "Match",
    "Points",
    "Procedure",
    "Prompt",
    "RuleSet",
    "UnreadableChoice",
    "Verdict",
    "load",
]
