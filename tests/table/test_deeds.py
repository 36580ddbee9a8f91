from tests.table.driving import PEOPLE, do, start


def test_the_force_builder_stays_on_a_character_until_it_is_dismissed(client):
    game = start(client, game="battleground", players=PEOPLE, setup={"force-0": "build"})

    def after(deed, shown, *taps, **asked):
        return do(client, game, deed, seat=0, picks=[*shown["picks"], *taps], **asked)["scene"]

    shown = after("choose", {"picks": []}, choice="recruit teela")
    shown = after("tap", after("tap", shown, "recruit:teela"), "gear:teleporter")
    shown = after("choose", shown, choice="equip teela teelas-sword")
    labels = [button["label"] for button in shown["buttons"]]
    assert {"Put back Teleporter", "Put back Teela's Sword"} <= set(labels)
    shown = after("choose", shown, choice="dismiss teela")
    assert (shown["picks"], shown["hint"]) == ([], "0 of 100 points. Recruit a character.")
