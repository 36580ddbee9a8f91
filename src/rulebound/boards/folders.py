"""The shape of a game's folder. docs/architecture.md says what each of its files is for."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from random import Random
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rulebound.kernel.desks import Desk, Plain, QuickForm
from rulebound.kernel.game import Game, Setup, SetupChoice
from rulebound.kernel.state import State

if TYPE_CHECKING:
    from rulebound.kernel.rulesets import RuleSet
    from rulebound.kernel.scenes import Gaze, Scene
    from rulebound.kernel.seats import Bot, Seat

S = TypeVar("S", bound=State)


@cache
def _part(game: type, name: str) -> ModuleType:
    """It is imported on first use, so that a command pays only for what it needs."""
    return import_module(f"{game.__module__.removesuffix('.game')}.{name}")


class FolderGame(Game[S]):
    """Subclassed in a `game.py`, it finds the rest of the game in the files beside that."""

    def setup_choices(self, rules: RuleSet, scenario: str, players: int) -> tuple[SetupChoice, ...]:
        return tuple(_part(type(self), "setting_up").setup_choices(rules, scenario, players))

    def begin(self, state: S, setup: Setup) -> None:
        _part(type(self), "setting_up").begin(state, setup)

    def arrange(self, state: S, position: dict[str, Any]) -> None:
        _part(type(self), "arranging").arrange(state, position)

    def check(self, rules: RuleSet) -> None:
        _part(type(self), "checking").check(rules)

    def scene(self, seat: Seat[S] | S, gaze: Gaze) -> Scene:
        return cast("Scene", _part(type(self), "scene").scene(seat, gaze))

    def heuristic(self, chance: Random) -> Bot:
        return cast("Bot", _part(type(self), "bot").Heuristic(chance))

    def desk(self) -> Desk[S]:
        return _FolderDesk(type(self))


class _FolderDesk(Desk[S]):
    def __init__(self, game: type) -> None:
        self._game = game

    def forms(self, rules: RuleSet) -> tuple[QuickForm, ...]:
        return tuple(_part(self._game, "desk.forms").forms(rules))

    def describe(self, state: S) -> Plain:
        return cast("Plain", _part(self._game, "desk.describing").describe(state))

    def scene(self, state: S, gaze: Gaze) -> Scene:
        return cast("Scene", _part(self._game, "desk.editing").scene(state, gaze))

    def change(self, state: S, position: Plain, change: str) -> Plain:
        return cast("Plain", _part(self._game, "desk.changing").change(state, position, change))
