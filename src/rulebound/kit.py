"""What a game in a package of its own is made of. docs/adding-a-game.md shows how."""

from rulebound.kernel.clauses import Rank
from rulebound.kernel.conditions import Condition
from rulebound.kernel.files import convert
from rulebound.kernel.game import Game, Scenario, SetupChoice
from rulebound.kernel.notation import NOTHING, NUMBER, Word
from rulebound.kernel.points import Moment, Permission, Value
from rulebound.kernel.procedures import AGAIN, DONE, Window
from rulebound.kernel.provenance import ASSUMED, RECALLED, printed
from rulebound.kernel.scenes import Board, Button, Card, Panel, Scene
from rulebound.kernel.seats import Seat
from rulebound.kernel.stakes import Stake
from rulebound.kernel.state import State, conceal, invent
from rulebound.kernel.tables import Row, Table

__all__ = [
    "AGAIN", "ASSUMED", "DONE", "NOTHING", "NUMBER", "RECALLED", "Board", "Button", "Card",
    "Condition", "Game", "Moment", "Panel", "Permission", "Rank", "Row", "Scenario", "Scene",
    "Seat", "SetupChoice", "Stake", "State", "Table", "Value", "Window", "Word", "conceal",
    "convert", "invent", "printed",
]  # fmt: skip
