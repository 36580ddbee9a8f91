"""Puts a scene together from the position, the question and the player's taps."""

from rulebound.boards import svg
from rulebound.games.marvel_heroes.drawing import mission, pen, skyline, tokens
from rulebound.games.marvel_heroes.rules.trouble import threat
from rulebound.games.marvel_heroes.scene import cards, fights
from rulebound.games.marvel_heroes.scene.asking import Question
from rulebound.games.marvel_heroes.scene.panels import panels
from rulebound.games.marvel_heroes.scene.stage import Stage
from rulebound.games.marvel_heroes.state import ACTION_ROUNDS, City
from rulebound.kernel.scenes import Board, Button, Gaze, Panel, Scene
from rulebound.kernel.seats import Seat

CITY = "view:city"  # while it is picked, the city is drawn in place of a troubleshooting action


def scene(seat: Seat[City] | City, gaze: Gaze) -> Scene:
    return compose(respond(seat, gaze), seat if isinstance(seat, Seat) else None)


def respond(seat: Seat[City] | City, gaze: Gaze) -> Stage:
    """What the taps come to, before anything is drawn."""
    live = seat if isinstance(seat, Seat) else None
    city = seat.state if isinstance(seat, Seat) else seat
    *held, tap = gaze.picks or ("",)
    stage = Stage(city, live.number if live else None, tap, tuple(held))
    stage.marks.recent = {f"place:{place}" for place in gaze.recent}
    if city.mission and CITY in gaze.picks:
        stage.keep = (CITY,)
        stage.buttons.append(Button("Back to the headline", style="main"))
    elif live:
        if live.options:
            Question(stage, live).ask()
        if city.combat:
            fights.explain(stage)
    return stage


def compose(stage: Stage, live: Seat[City] | None) -> Scene:
    city = stage.city
    rows = {district: city.box.headlines[id] for district, id in city.headlines.items()}
    threats = {id: threat(city, row) if live else row.threat for id, row in rows.items()}
    shown = panels(stage, threats, all_hands=live is None)
    _read_out(stage, shown)
    return stage.scene(
        _board(stage, live, threats),
        status=_status(city),
        sides=tuple(city.side(seat) for seat in range(city.seats)),
        picks=stage.keep,
        panels=shown,
    )


def _board(stage: Stage, live: Seat[City] | None, threats: dict[str, int]) -> Board:
    """Both views fill one frame, so that the page need not move between them."""
    city = stage.city
    height = max(skyline.height(city), mission.HEIGHT)
    focus: svg.Box = (0, 0, pen.WIDTH, height)
    is_mission = city.mission is not None and CITY not in stage.keep
    if is_mission:
        art = mission.draw_mission(city, stage.marks, fights.showdown(city, live))
        label, focus = "A troubleshooting action", mission.focus(city) if live else focus
    else:
        art, label = skyline.draw_city(city, stage.marks, threats, stage.viewer), "New York"
    sheet = pen.sheet(art, height, label)
    return Board(
        sheet, legend=tokens.legend(), dice=tokens.DICE, focus=focus, shows_rolls=is_mission
    )


def _read_out(stage: Stage, shown: list[Panel]) -> None:
    everything = (card for panel in shown for card in panel.cards)
    if card := next((card for card in everything if card.pick == stage.tap), None):
        stage.details = cards.read_out(card)[: 1 if stage.is_brief else None]


def _status(city: City) -> str:
    if city.winners is not None:
        return ", ".join(f"{city.side(n)} {team.vp} VP" for n, team in enumerate(city.teams))
    if city.stage == "set-up":
        return "Setting up"
    if city.stage != "missions":
        return f"Planning, round {city.round}"
    return f"Action {city.action_round} of {ACTION_ROUNDS}, round {city.round}"
