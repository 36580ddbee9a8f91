"""The referee's page. It keeps nothing: each request carries tonight's rules and its situation."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from starlette.routing import BaseRoute

    from rulebound.table.room import Room


def routes(room: Room) -> list[BaseRoute]:
    # Imported late, since the room's own modules use this package's charts and rolls.
    from rulebound.table.referee import api

    return api.routes(room)
