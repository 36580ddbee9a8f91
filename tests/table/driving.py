"""Using the table as its page does, and as a player does."""

from base64 import b64encode

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

PEOPLE = [{"name": "Ann"}, {"name": "Bob"}]
FRIENDS = [{"name": "Ann"}, {"name": "Bob", "remote": True}]
BOTS = [{"bot": "heuristic"}, {"bot": "random"}]


def upload(name, data):
    return {"name": name, "data": b64encode(data).decode()}


def start(client, **order):
    """The path of a new game, of Summit unless the order names another."""
    response = client.post("/api/games", json={"game": "summit", **order})
    assert response.status_code == 200, response.text
    return f"/api/games/{response.json()['id']}"


def look(client, game, **asked):
    response = client.post(game, json=asked)
    assert response.status_code == 200, response.text
    return response.json()


def do(client, game, what, **asked):
    return look(client, game, do=what, token=look(client, game)["token"], **asked)


def listed(client, *keys):
    return client.post("/api/lobby", json={"keys": keys}).json()["games"]


def link(client, game, seat=None):
    """The path of a seat's link or, with no seat, of the spectators'."""
    seating = client.get(f"{game}/seating").json()
    invitation = seating["watching"] if seat is None else seating["places"][seat]["invitation"]
    return f"/api/games/{invitation['url'].rpartition('/')[2]}"


def let_table_play(client, game):
    """The table makes its moves only while a page is open. This stands in for one."""
    room = client.app.state.room
    id = room.store.link(game.rpartition("/")[2]).game
    while True:
        with room.sitting(id) as sitting:
            if not sitting.automatic:
                break
        room.driver.move(id)
    return look(client, game)


def choose(client, game, choice, seat=0):
    return do(client, game, "choose", choice=choice, seat=seat)


def finish(client, game):
    """Let the bots play, and have seat 0 press its first button, to the end."""
    while (sight := let_table_play(client, game))["winners"] is None:
        choose(client, game, sight["scene"]["buttons"][0]["choice"])
    return sight


def settle(page):
    """Wait until the game page has drawn the answer to all that it has sent."""
    page.wait_for_selector("body[aria-busy=false]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def start_game(page):
    """From the start page, with bots that do not pause."""
    page.click("#play")
    settle(page)
    if page.locator("#speed:not([hidden])").count():  # on a phone it is in the closed menu
        page.select_option("#speed", label="Instant bots", force=True)


def await_turn(page):
    """Wait until a person is asked, or the game is over, and give the question."""
    page.wait_for_selector("body[aria-busy=false] :is(#prompt.asked, #banner:not([hidden]))")
    return page.inner_text("#asking h2")


_SHOWING = """(things) => {
  for (const thing of things) {
    const { x, y, width, height } = thing.getBoundingClientRect();
    for (const down of [0.5, 0.3, 0.7, 0.15, 0.85])
      for (const across of [0.5, 0.3, 0.7]) {
        const point = [x + width * across, y + height * down];
        if (thing.contains(document.elementFromPoint(...point))) return point;
      }
  }
}"""


def tap(page, pick):
    """Click a thing on the board where it shows, as a player would."""
    point = page.locator(f'#board [data-pick="{pick}"]').evaluate_all(_SHOWING)
    assert point, f"No part of {pick} is showing."
    page.mouse.click(*point)
    settle(page)


def offered(page, kind=""):
    """The picks that are lit on the board."""
    things = page.locator(f'#board .offered[data-pick^="{kind}"]' if kind else "#board .offered")
    return things.evaluate_all("(things) => things.map((thing) => thing.dataset.pick)")


def press_main(page):
    page.locator("#buttons .main").first.click()
    settle(page)
