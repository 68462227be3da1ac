"""Lockstep tables on the page."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

import dicewright
import dicewright_client as api
from tests.cli.running import run
from tests.clients.api.flaky import Call, at
from tests.clients.web.access import audit
from tests.clients.web.steps import CHECKER, UNFORESEEN, choose, only, throw_again
from tests.clients.web.visitor import LAN_NAME, PLAY_ON
from tests.support.lockstep import LockstepTable, commit
from tests.support.servers import Service, wait_until
from tests.support.tables import back_up

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
BREAKABLE_STORAGE = """{
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = (...given) => {
    if (broken) throw new DOMException("full", "QuotaExceededError");
    return open(...given);
  };
}"""


def seated_last(ada, service, *names, **setup):
    """A table whose first seats are played by the test, and whose last is Ada's."""
    table = LockstepTable(service.http, players=len(names) + 1, clock={"seconds": 600}, **setup)
    for name in names:
        table.join(name=name)
    ada.join(f"{ada.url}/#/join/{table.id}/{table.opened['invite']}", "Ada")
    ada.has_seen(0)
    return table


def waits_only_for(table, *seats):
    wait_until(lambda: table.view().get("lock", {}).get("waiting_for") == list(seats), "the page's share")


def until(tab, condition):
    """Playwright hears of requests only while it is called."""
    wait_until(lambda: tab.page.evaluate("1") and condition(), "the page")


def leave_the_page(tab):
    """So that no request of the old page is taken for the new one's."""
    address = tab.page.url
    tab.page.goto("about:blank")
    return address


def open_the_check(visitor):
    """Without its review, which takes long for so many players."""
    visitor.page.route("**/v1/review", lambda _: None)
    visitor.follow("Check and review")


def play_in_python(url, id, invite):
    with api.Client(url) as client:
        player = client.join(id, invite, name="Cy", lockstep=True)
        for view in player.turns():
            player.act(dicewright.suggest(view["state"]))
        return json.dumps(player.proof()).encode()


def test_two_pages_a_program_and_a_computer_play_across_two_replicas(visit, service, redis_server, tmp_path):
    with Service("--redis", redis_server.url) as replica, ThreadPoolExecutor() as threads:
        # Plain http on a network is no secure context, so Bob's browser has no Web Locks and no Web Crypto.
        ada, bob = visit(), visit(f"http://{LAN_NAME}:{replica.port}")
        ada.go("new/sevens/online")
        ada.press("Add a player", "Add a player")
        ada.field("Name of player 1").fill("Ada")
        ada.field("Who plays as player 4").select_option("normal")
        ada.field("Target").fill("8")
        ada.field("Lockstep").check()
        ada.sees("everybody must stay online, with this page open")
        expect(ada.field("Clock")).to_have_value("60")
        expect(ada.field("Out of time")).to_have_count(0)
        ada.field("Clock").select_option("300")
        audit(ada)
        ada.press("Open the table")
        link = ada.invite_link()
        ada.sees("This is a lockstep table: keep this page open")
        bob.join(link.replace(ada.url, bob.url), "Bob")
        id, invite = link.split("/")[-2:]
        cy = threads.submit(play_in_python, replica.url, id, invite)
        try:
            for visitor in (ada, bob):
                visitor.page.locator(".playing").wait_for()
                visitor.page.evaluate(f"void ({PLAY_ON})(10000)")
            for visitor in (ada, bob):
                visitor.sees(UNFORESEEN, ".ending")
        finally:
            for seat in (*ada.all_kept("seat"), *bob.all_kept("seat")):  # or after a failure Cy would wait
                bearer = {"Authorization": f"Bearer {seat['ticket']['token']}"}
                service.http.post(f"/v1/sessions/{id}/resign", headers=bearer)
        proofs = [cy.result()]
        throws = sum(bool(move["rolls"]) for move in json.loads(proofs[0])["transcript"]["moves"])
        for visitor in (ada, bob):
            expect(visitor.page.locator(".commentary .checked")).to_have_count(throws)
            open_the_check(visitor)
            proofs.append(visitor.download(visitor.button("Save the proof")))
            ticket = visitor.kept("seat")["ticket"]
            assert not any(ticket[secret].encode() in proofs[-1] for secret in ("token", "share_secret"))
        bob.page.close()

    checker = visit(CHECKER, offline=True)
    checker.page.goto(CHECKER)
    for number, proof in enumerate(proofs):
        (tmp_path / "proof.json").write_bytes(proof)
        found = json.loads(run("verify", tmp_path / "proof.json", "--json")[1])
        assert found["verdict"] == "verified"
        assert [check["status"] for check in found["checks"] if check["name"] == "unforeseen"] == ["passed"]
        choose(checker, proof, f"proof {number}.json")
        checker.sees(UNFORESEEN, ".verdict.verified")
        checker.sees(f"Your locks cover {throws} of {throws} throws")

    first = json.loads(proofs[0])["transcript"]["moves"][0]
    checker.page.locator(".move-list button").first.click()
    expect(checker.page.locator(".move-list dd").nth(0)).to_have_text(first["house_share"])
    expect(checker.page.locator(".move-list dd").nth(2)).to_have_text(first["shares"][1])
    expect(checker.page.locator(".move-list td:last-child", has_text="✓")).to_have_count(len(first["rolls"]))
    audit(checker)
    choose(checker, json.dumps(json.loads(proofs[0])["transcript"]).encode(), "no locks.json")
    checker.sees("Anybody could have made up this record", ".verdict")


def test_the_table_says_whom_a_throw_waits_for_and_who_was_dropped(visit, ada, service):
    table, eve = seated_last(ada, service, "Bob", "<i>Cy", "Di"), visit()
    lock = table.lock()
    eve.go(f"watch/{table.id}")
    for visitor in (ada, eve):
        visitor.sees("The throw is waiting for Bob, <i>Cy and Di…")
        visitor.sees("Bob", ".turn")
    audit(ada)
    table.share(lock, 0), table.share(lock, 2)
    ada.sees("The throw is waiting for <i>Cy…")
    table.post("resign", 1)
    for visitor, marks in ((ada, 1), (eve, 0)):  # a watcher's browser checks nothing during play
        visitor.has_seen(1)
        visitor.sees("<i>Cy is dropped", "[role=log]")
        expect(visitor.page.locator(".commentary .checked")).to_have_count(marks)

    table.post("resign", 0), table.post("resign", 2)
    ada.press("Resign")
    ada.sees("No other person is left", "dialog")
    ada.press("Yes, resign")
    ada.sees("No person was left at the table", ".ending")
    ada.sees("that nobody looked ahead", ".on-trust")
    open_the_check(ada)
    ada.page.locator(".move-list button").first.click()
    ada.sees("share: none, since the seat was dropped")


def test_a_hidden_tab_goes_on_answering_and_the_game_is_reviewed(ada, service):
    table = seated_last(ada, service, "Bob", game="duel-quick")
    ada.page.evaluate(HIDE)
    lock = table.lock()
    waits_only_for(table, 0)
    table.share(lock, 0)
    ada.has_seen(1)
    table.post("resign", 0)
    ada.follow("Check and review")
    ada.sees("Luck against mistakes")


def test_every_screen_goes_on_answering_and_leads_back_to_the_table(ada, service):
    table = seated_last(ada, service, "Bob", game="pool-race", options={"dice": 100, "target": 1000})
    reminder = ada.page.get_by_role("region", name="Lockstep game")
    for leave in (lambda: ada.follow("Dicewright"), lambda: ada.follow("Check a game"), ada.page.reload):
        leave()
        expect(reminder).to_contain_text("goes on")
        throw_again(table)
    table.act(0, {"type": "bank"}, 3)
    expect(reminder).to_contain_text("is waiting for your move")
    expect(reminder.get_by_role("timer")).to_be_visible()
    audit(ada)
    ada.follow("Back to the table")
    ada.has_seen(4)
    expect(reminder).to_have_count(0)
    table.post("resign", 0)
    ada.sees(UNFORESEEN, ".ending")


def test_a_tab_that_only_answers_keeps_what_the_playing_tab_has_sent(ada, service):
    table, tab = seated_last(ada, service, "Bob", game="duel-quick"), ada.new_tab()
    table.share(table.lock(), 0)
    ada.has_seen(1)
    tab.go()
    tab.sees("is waiting for your move")
    ada.button("Roll the d20").dispatch_event("click")  # a real tap would make this the tab that answers
    waits_only_for(table, 0)
    sent = ada.kept("seat")["ticket"]["sent"]
    address = leave_the_page(ada)
    table.share(table.view()["lock"], 0)
    wait_until(lambda: len(tab.kept("seat")["ticket"]["seen"]) == 2, "the other tab to save")
    assert tab.kept("seat")["ticket"]["sent"] == sent != []
    table.post("resign", 0)
    ada.page.goto(address)
    ada.sees(UNFORESEEN, ".ending")


def test_after_a_reload_the_same_lock_gets_the_same_share_and_the_rematch_is_in_lockstep(visit, service, proxy):
    ada = visit(proxy.url)
    table, sent = seated_last(ada, service, "Bob"), ada.shares
    proxy.fault = at("/shares", Call.stall)
    lock = table.lock()
    until(ada, lambda: sent)
    assert [kept["move"] for kept in ada.kept("seat")["ticket"]["locks"]] == [1]
    ada.page.reload()
    ada.sees("The throw is waiting for Bob…")
    assert sent[1:] == [sent[0]] * (len(sent) - 1) != []
    table.share(lock, 0)
    ada.has_seen(1)
    table.post("resign", 0)
    ada.sees(UNFORESEEN, ".ending")
    ada.press("Rematch")
    ada.sees("This is a lockstep table")


def test_two_tabs_on_one_seat_both_follow_and_the_proof_has_every_lock(ada, service):
    table, tab = seated_last(ada, service, "Bob"), ada.new_tab()
    tab.page.goto(ada.page.url)
    tab.has_seen(0)
    while (view := table.view())["to_move"] == 0:
        if lock := table.move(view).get("lock"):
            waits_only_for(table, 0)
            table.share(lock, 0)
    tab.has_seen(made := view["state"]["moves_made"])
    tab.tap(tab.page.locator(".controls .moves button").first)
    waits_only_for(table, 0)
    table.share(table.view()["lock"], 0)
    for each in (ada, tab):
        each.has_seen(made + 1)
    table.post("resign", 0)
    for each in (ada, tab):
        each.sees(UNFORESEEN, ".ending")


def test_two_tabs_that_are_shown_two_locks_at_once_give_the_share_to_one(visit, service, proxy):
    ada = visit(proxy.url)
    table, tab = seated_last(ada, service, "Bob"), ada.new_tab()
    tab.page.goto(ada.page.url)
    tab.has_seen(0)
    tabs, sent, together = (ada, tab), [ada.shares, tab.shares], threading.Barrier(2)
    wait_until(lambda: [relay.follows for relay in proxy.sockets] == [{table.id}] * 2, "both tabs to follow")

    def another_lock(view):
        for lock in (it["lock"] for it in (view, *view["updates"]) if "lock" in it):
            lock["house_commitment"] = commit("a share that suits the house better")

    def tell_each_its_own(call):
        if call.route.endswith("/shares"):
            return call.stall()
        if call.is_push:
            together.wait(60)
        return call.forward(rewrite=another_lock if getattr(call, "relay", None) is proxy.sockets[1] else None)

    proxy.fault = tell_each_its_own
    table.lock()

    def objecting():
        return ["two different locks" in each.page.locator("main").inner_text() for each in tabs]

    until(ada, lambda: any(objecting()) and any(sent))
    assert sorted(map(bool, sent)) == [False, True]
    assert objecting()[sent.index([])]


def test_a_roll_that_the_shares_do_not_give_is_not_marked_as_checked(visit, service, proxy):
    def another_face(view):
        for rolls in filter(None, (it.get("rolls") for it in (view, *view.get("updates", ())))):
            rolls[0]["face"] = rolls[0]["face"] % 6 + 1

    ada = visit(proxy.url)
    table = seated_last(ada, service, "Bob")
    lock = table.lock()
    waits_only_for(table, 0)
    proxy.fault = lambda call: call.forward(rewrite=another_face)
    table.share(lock, 0)
    ada.sees("Do not trust this table")
    expect(ada.page.locator(".commentary .checked")).to_have_count(0)


def test_after_a_failover_the_lost_roll_is_thrown_again_and_another_ending_is_unfair(ada, service, redis_server):
    table = seated_last(ada, service, "Bob")
    ada.expects_failed_requests = True
    fail_over, lock = back_up(redis_server.client, table.id), table.lock()
    table.share(lock, 0)
    ada.has_seen(1)
    thrown = table.transcript()
    fail_over()
    table.share(table.lock(), 0)
    ada.page.evaluate("dispatchEvent(new Event('online'))")  # or it would notice only when its wait ends
    wait_until(lambda: table.transcript() == thrown, "the same roll")

    address = leave_the_page(ada)
    fail_over()
    table.post("resign", 0)
    ada.page.goto(address)
    ada.sees("This table cannot be shown")
    ada.sees("receipt is not for the moves that it showed")


def test_a_browser_that_cannot_save_opens_no_lockstep_table(ada):
    ada.page.add_init_script(f"window.broken = true; {BREAKABLE_STORAGE}")
    ada.go("new/sevens/online")
    ada.field("Lockstep").check()
    ada.press("Open the table")
    ada.sees("its storage is full or switched off")
    assert not any("/v1/sessions" in url for url in ada.requests)


def test_no_share_is_sent_for_as_long_as_saving_fails(ada, service):
    ada.page.add_init_script(f"window.broken = false; {BREAKABLE_STORAGE}")
    table = seated_last(ada, service, "Bob")
    ada.page.evaluate("broken = true")
    table.lock()
    ada.sees("its storage is full or switched off")
    assert table.view()["lock"]["waiting_for"] == [0, 1]
    ada.page.evaluate("broken = false")
    waits_only_for(table, 0)
    ada.has_no_notice()


def test_who_asks_for_lockstep_is_not_seated_at_an_ordinary_table(visit, proxy):
    def drop_the_wish(call):
        call.body = call.body.replace(b"true", b"null")
        call.forward()

    ada, proxy.fault = visit(proxy.url), only("/v1/sessions", drop_the_wish)
    ada.go("new/sevens/online")
    ada.field("Lockstep").check()
    ada.press("Open the table")
    ada.sees("This was to be a lockstep table and is not one")
    assert ada.all_kept("seat") == []
