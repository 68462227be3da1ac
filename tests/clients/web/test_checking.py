import json
import re

import pytest
from playwright.sync_api import expect

import dicewright
from tests.clients.web.steps import CHECKER, choose
from tests.rules.session import ended, receipt
from tests.support.servers import ROOT


def played(game, **setup):
    step, actions = dicewright.start(game, **setup), []
    while step.state.to_move is not None:
        actions.append(dicewright.suggest(step.state))
        step = dicewright.step(step.state, actions[-1])
    return dicewright.replay({"game": game, **setup}, actions).transcript


@pytest.fixture
def duel():
    return played("duel-quick", seed="démo ⚄")


@pytest.fixture
def checker(visit):
    """The single file, opened from disk with no network."""
    visitor = visit(CHECKER, offline=True)
    visitor.page.goto(CHECKER)
    return visitor


def paste(visitor, document):
    visitor.field("Or paste it").fill(json.dumps(document))
    visitor.press("Check it")


def test_a_true_transcript_says_what_is_proved_and_what_is_not(ada, duel):
    ada.go("check")
    paste(ada, duel)
    ada.sees("Consistent", ".verdict")
    found = dicewright.verify(duel)
    expect(ada.page.locator(".columns .findings li")).to_have_text([*found.proved, *found.not_proved])

    ada.page.get_by_text("Add what you kept").click()
    for commitment, verdict in ((f" {duel['commitment']} ", "Committed"), ("0" * 64, "Failed")):
        ada.field("Commitment").fill(commitment)
        ada.press("Check it")
        ada.sees(verdict, ".verdict")


def test_the_dice_of_an_unknown_game_are_checked_and_nothing_is_claimed_of_its_moves(checker, duel):
    paste(checker, {**duel, "game": "<b>chess</b>"})
    checker.sees("Dice consistent", ".verdict")
    checker.sees("this checker lacks the game's rules", ".verdict")
    checker.sees("<b>chess</b>", "[aria-label=Verdict] h2")
    expect(checker.page.locator(".rungs .reached")).to_have_text(["Dice from the seed"])
    duel["moves"][0]["rolls"][0]["face"] = duel["moves"][0]["rolls"][0]["face"] % 20 + 1
    paste(checker, {**duel, "game": "chess"})
    checker.sees("Failed", ".verdict")
    checker.sees("Go to move 1")


def test_a_forged_roll_is_pointed_at_with_its_working(ada, duel):
    number, roll = next((n, move["rolls"][0]) for n, move in enumerate(duel["moves"], 1) if n > 30 and move["rolls"])
    true, roll["face"] = roll["face"], roll["face"] % roll["sides"] + 1
    ada.go("check")
    paste(ada, duel)
    ada.sees("Failed", ".verdict")
    ada.press("Earlier")
    ada.press(f"Go to move {number}, the first bad one")
    expect(ada.page.locator(".move-list .bad button")).to_be_in_viewport()
    expect(ada.page.locator(":focus")).to_contain_text(re.compile(f"^{number} .*First bad move"))
    expect(ada.page.locator("tr.wrong td:nth-child(n+4)")).to_have_text([str(true), f"{roll['face']} differs"])


def test_any_roll_opens_to_the_services_own_working(checker, service):
    transcript = played("pool-challenge", seed="demo", options={"dice": 72})
    paste(checker, transcript)
    checker.page.locator(".move-list button").first.click()
    working = service.http.post("/v1/rolls", json={"seed": "demo", "move": 1, "sides": [6] * 72}).json()
    expect(checker.page.locator(".move-list dd")).to_have_text([working["key"], *working["blocks"]])
    expect(checker.page.locator("tbody td:nth-child(2)")).to_have_text([f"{byte:02x}" for byte in working["bytes"]])
    expect(checker.page.locator("tbody tr", has_text="skipped")).to_have_count(len(working["skipped"]))


def test_the_downloaded_checker_verifies_a_saved_proof_from_disk(ada, visit, service, tmp_path):
    ada.start("pool-race", "online", level="normal", dice=30, target=1)
    ada.play_on()
    ada.follow("Check and review")
    ada.sees("The server signed these moves and this result.")
    proof = ada.download(ada.button("Save the proof"))
    assert ada.kept("seat")["ticket"]["token"].encode() not in proof
    assert service.http.post("/v1/verify", content=proof).json()["verdict"] == "verified"
    saved = tmp_path / "checker.html"
    saved.write_bytes(ada.download(ada.page.get_by_role("link", name="Download the checker").first))

    sceptic = visit(saved.as_uri(), offline=True)
    sceptic.page.goto(saved.as_uri())
    choose(sceptic, proof)
    sceptic.sees("Verified signer unknown", ".stamp")
    sceptic.sees("Anybody could have made up this record")
    expect(sceptic.page.get_by_label("Verdict")).not_to_contain_text(re.compile("the server", re.IGNORECASE))

    sceptic.page.get_by_text("Add what you kept").click()
    keys = service.http.get("/.well-known/jwks.json").json()
    sceptic.field("Server\u2019s key").fill(json.dumps(keys))
    sceptic.press("Check it")
    sceptic.sees("Verified by its own account", ".stamp")
    sceptic.sees("The server signed these moves and this result.")
    keys["keys"][0]["x"] = "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"
    sceptic.field("Server\u2019s key").fill(json.dumps(keys))
    sceptic.press("Check it")
    sceptic.sees("is not signed with a key that you gave")


def test_a_dropped_file_is_checked(checker, duel):
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped.json"));
      document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    checker.page.evaluate(drop, json.dumps(duel))
    checker.sees("Consistent", ".verdict")


def test_files_are_read_however_they_were_saved(checker, duel, service):
    text = json.dumps(duel, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    replay = {"game": "sevens", "actions": [{"type": "throw"}]}
    files = [text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")]
    files += [f"\ufeff{text}".encode("utf-16-be"), f"```json\n{text}\n```\n".encode()]
    files += [service.http.post("/v1/replay", json=replay).content]
    for data in files:
        checker.page.reload()
        choose(checker, data)
        checker.sees("Consistent", ".verdict")


def test_what_cannot_be_checked_says_why(checker, duel):
    text = json.dumps(duel, ensure_ascii=False)
    causes = {
        b"": "it is empty",
        text[:200].encode(): "it is not usable JSON",
        text.replace('"', "“").encode(): "unexpected character U+201C, at line 1, column 2",
        text.replace('"seed"', '"seed": "other", "seed"').encode(): 'the key "seed" appears twice',
        text.encode("cp1252", "ignore"): "save it again as UTF-8",
        b"[1, 2]": "it is not a saved game",
        b"null": "it is not a saved game",
        json.dumps(dicewright.start("sevens").to_dict()).encode(): "it is one moment of a game",
        json.dumps({"transcript": duel, "commitment": "b89"}).encode(): "the commitment must be 64 hex digits",
        json.dumps({**duel, "format": 4}).encode(): "this engine reads formats 1 to 3, not 4",
        json.dumps({**duel, "game": "<b>go</b>", "players": None}).encode(): 'unknown game "<b>go</b>"',
        json.dumps({**duel, "moves": [{"seat": 0}]}).encode(): "move 1 is damaged: its “action” is required",
        json.dumps({**duel, "seed": "x" * 999}).encode(): "the file is damaged: its “seed” is empty or too long.",
    }
    for number, (data, cause) in enumerate(causes.items()):
        choose(checker, data, f"{number}.json")
        checker.sees(f"{number}.json cannot be checked", "[role=alert]")
        checker.sees(cause, "[role=alert]")
        expect(checker.page.locator(".verdict")).to_have_count(0)
        expect(checker.page.locator("[role=alert]")).not_to_contain_text(re.compile(r" /\w|bytes|body"))


def test_a_picture_is_not_taken_for_text_in_a_wrong_encoding(checker):
    checker.page.locator("[type=file]").set_input_files(ROOT / "docs/screenshot.png")
    checker.sees("screenshot.png cannot be checked: it is not a saved game", "[role=alert]")


def test_a_junk_signature_does_not_pass(checker):
    paste(checker, ended(receipt=f"{receipt().rpartition('.')[0]}.{'A' * 86}"))
    checker.sees("Failed", ".verdict")


def test_neither_a_verdict_nor_what_was_typed_outlives_its_game(checker, duel):
    other, verdict = played("duel-quick", seed="other"), checker.page.locator(".verdict")
    checker.page.get_by_text("Add what you kept").click()
    checker.field("Commitment").fill(duel["commitment"])
    checker.page.get_by_text("Add what you kept").click()
    choose(checker, json.dumps(duel).encode())
    checker.sees("Committed", ".verdict")
    expect(checker.field("Commitment")).to_be_visible()

    checker.page.evaluate("() => { File.prototype.arrayBuffer = () => new Promise(() => {}) }")
    choose(checker, json.dumps(other).encode(), "slow.json")
    expect(verdict).to_have_count(0)
    paste(checker, other)
    checker.sees("Consistent", ".verdict")
    checker.sees("for the last game was cleared")
    checker.field("Commitment").fill("0")
    expect(verdict).to_have_count(0)


def test_the_review_draws_the_services_figures(ada, service):
    setup = {"game": "pool-challenge", "seed": "demo", "options": {"record": 38}}
    actions = [{"type": "roll"}, {"type": "reroll", "faces": [6]}, {"type": "bank"}]
    transcript = dicewright.replay(setup, actions).transcript
    review = service.http.post("/v1/review", json={"transcripts": [transcript]}).json()
    (seat,), (dice,) = review["game_reviews"][0]["seat_reviews"], review["dice_tests"]
    ada.go("check")
    paste(ada, transcript)

    ada.sees(f"Own mistakes\u2212{seat['mistakes']:.1%}", ".luck")
    ada.sees("Move 2: Reroll 6 cost", ".luck")
    heights = [float(point.split(",")[1]) for point in ada.page.locator("polyline").get_attribute("points").split()]
    values = [seat["start"], *(move["values"][0] for move in review["game_reviews"][0]["move_reviews"])]
    assert heights == pytest.approx([100 - 100 * value for value in values], abs=0.01)
    seen = ", ".join(f"{face}: {times}" for face, times in enumerate(dice["observed"], 1))
    expect(
        ada.page.get_by_role("img", name=f"Expected {dice['expected']:.1f} of each face. Seen: {seen}")
    ).to_be_visible()


def test_a_game_with_no_exact_odds_gets_an_estimated_chart(ada):
    ada.go("check")
    paste(ada, played("sevens", seed="demo", players=3, options={"target": 12}))
    ada.sees("Each player\u2019s chance of winning, estimated")
    expect(ada.page.locator(".chance polyline")).to_have_count(3)
