"""A game's points and clauses by name, so that a layer need not know which module holds each."""

import sys
from typing import Any, NamedTuple, TypeVar, get_args

from rulebound.kernel.clauses import Clause
from rulebound.kernel.files import find
from rulebound.kernel.points import Moment, Permission, Point, Value
from rulebound.kernel.procedures import Procedure, Prompt
from rulebound.kernel.registry import find_game
from rulebound.kernel.tables import Table

P = TypeVar("P", bound=Point)

KINDS: tuple[type[Point], ...] = (Table, Permission, Value, Procedure, Prompt, Moment)


class Described(NamedTuple):
    kind: str
    name: str
    module: str  # that defines it
    query: object  # the type of what its hooks get, or of a table's rows
    phases: tuple[str, ...]
    clauses: tuple[str, ...]  # that hook it


class Points:
    """`Points("heroscape").value("defense-dice")`. An unknown name raises BadInput."""

    def __init__(self, game: str) -> None:
        found = find_game(game)
        self._clauses = {
            c.id: c for layer in (found.rulebook, *found.layers) for c in layer.clauses
        }
        # Read from the game's modules, since a point that no clause hooks is nowhere else.
        package = type(found).__module__.removesuffix(".game")
        self._homes: dict[Point, tuple[str, object]] = {}
        for name, module in sorted(sys.modules.items()):
            if f"{name}.".startswith(f"{package}."):
                hints = getattr(module, "__annotations__", {})
                for variable, point in vars(module).items():
                    if isinstance(point, Point) and (variable in hints or point not in self._homes):
                        self._homes[point] = name, hints.get(variable)

    def table(self, name: str) -> Table[Any]:
        return self._find(Table, name)

    def permission(self, name: str) -> Permission[Any, Any]:
        return self._find(Permission, name)

    def value(self, name: str) -> Value[Any, Any, Any]:
        return self._find(Value, name)

    def procedure(self, name: str) -> Procedure[Any, Any]:
        return self._find(Procedure, name)

    def prompt(self, name: str) -> Prompt[Any, Any]:
        return self._find(Prompt, name)

    def moment(self, name: str) -> Moment[Any, Any]:
        return self._find(Moment, name)

    def clause(self, id: str) -> Clause:
        return self._clauses[find("clause", id, self._clauses)]

    def types_of(self, point: Point) -> tuple[object, ...]:
        """Its state, its query or frame, and a value's answer, as far as the game declares them."""
        return get_args(self._homes[point][1]) if point in self._homes else ()

    def described(self) -> list[Described]:
        return [
            self._describe(kind, point)
            for kind in KINDS
            for point in sorted(self._homes, key=lambda point: point.name)
            if isinstance(point, kind)
        ]

    def _find(self, kind: type[P], name: str) -> P:
        known = {point.name: point for point in self._homes if isinstance(point, kind)}
        return known[find(kind.__name__.lower(), name, known)]

    def _describe(self, kind: type[Point], point: Point) -> Described:
        module, types = self._homes[point][0], self.types_of(point)
        query = point.shape if isinstance(point, Table) else (*types, None, None)[1]
        clauses = [
            id for id, each in self._clauses.items() if any(h.point is point for h in each.hooks)
        ]
        phases = point.phases if isinstance(point, Procedure) else ()
        return Described(kind.__name__.lower(), point.name, module, query, phases, tuple(clauses))
