from playwright.sync_api import expect


def test_what_was_chosen_outlasts_a_change_of_game_and_house_rules_a_game(ada):
    def turn_to(name):
        ada.tap(ada.page.get_by_role("navigation", name="Other games").get_by_role("link", name=name))
        ada.sees(name, "h1")

    ada.go("new/pool-race/alone")
    ada.field("Target").fill("1500")
    ada.field("Seed").fill("demo")
    turn_to("Sevens")
    expect(ada.field("Target")).to_have_value("77")
    turn_to("Race")
    expect(ada.field("Target")).to_have_value("1500")
    expect(ada.field("Alone")).to_be_checked()

    turn_to("Traditional")
    ada.field("Confirm crits").check()
    ada.field("Fumble rolls").fill("3")
    ada.field("Online").check()
    ada.field("Clock").select_option("30")
    turn_to("Quick")
    expect(ada.field("Clock")).to_have_value("30")
    ada.field("Round one device").check()
    ada.press("Start the game")
    ada.page.locator(".playing").wait_for()
    setup = ada.kept("game")["setup"]
    assert (setup["options"], setup["seed"]) == ({"confirm_crits": True}, "demo")

    ada.go("new/duel-advanced")
    expect(ada.field("Confirm crits")).to_be_checked()
    expect(ada.field("Fumble rolls")).to_have_value("3")
    expect(ada.field("Seed")).to_have_value("")
