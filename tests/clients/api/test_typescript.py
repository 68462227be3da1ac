import subprocess
from pathlib import Path

import pytest

from tests.clients.api.bridge import node_with_sockets
from tests.clients.api.flaky import Call, no_socket, open_socket
from tests.clients.api.house import BY_SOCKET
from tests.clients.engine.hosts import PACKAGE, output_of
from tests.support.servers import program, wait_until
from tests.support.tables import Table

TYPED = """
import { suggest, verify } from "dicewright";
import { Client, IllegalAction, type View } from "dicewright/client";

const client = new Client("", { fetch });
const table = await client.createSession({ game: "sevens", clock: { seconds: 30 }, computers: [{ seat: 1 }] });
const player = await client.join(table.id, table.invite, { save: (it) => (localStorage.it = JSON.stringify(it)) });
for await (const view of player.turns()) {
  const next: View | unknown = await player.act(suggest(view.state)).catch((error) => error);
  if (next instanceof IllegalAction) await player.act(next.legalMoves[0]);
}
verify(await client.getTranscript(table.id), { seen: player.ticket.seen });
// @ts-expect-error: the server draws a session's seed
client.createSession({ game: "sevens", seed: "mine" });
// @ts-expect-error: a view has no token
player.view.token;
"""


@pytest.mark.slow
def test_signals_hooks_and_saves(house, monkeypatch):
    monkeypatch.setenv("SERVICE", house.url)
    report = output_of([program("node"), "--test-reporter=tap", Path(__file__).with_name("typescript.test.mjs")])
    assert "# pass 11\n" in report


@pytest.mark.slow
def test_the_socket_on_a_platforms_terms(house, monkeypatch):
    monkeypatch.setenv("SERVICE", house.url)
    report = output_of([*node_with_sockets(), "--test-reporter=tap", Path(__file__).with_name("socket.test.mjs")])
    assert "# pass 9\n" in report


def script(proxy, source, first=""):
    """A program with a `client`. With these time-outs, anything that holds its process outlasts the test."""
    opening = f"""{first}
    const {{ Client }} = await import("./dist/client/index.js");
    const client = new Client("{proxy.url}", {{ timeout: 600 }});"""
    return subprocess.Popen([*node_with_sockets(), "--input-type=module", "-e", opening + source], cwd=PACKAGE)


def ending_of(process):
    try:
        return process.wait(45)  # an idle socket is closed after 60
    finally:
        process.kill()


# As in Deno and Bun, where nothing tells the client of the socket's connection.
NO_UNREF = "delete process.getBuiltinModule;"


@pytest.mark.slow
@pytest.mark.parametrize("first", ["", NO_UNREF], ids=["unref", "no unref"])
@pytest.mark.parametrize("upgrade", [open_socket, no_socket, Call.stall])
def test_a_program_that_has_done_its_work_ends(proxy, upgrade, first):
    proxy.upgrade = upgrade
    assert ending_of(script(proxy, 'await client.createSession({ game: "sevens" });', first)) == 0
    assert proxy.upgrades


@pytest.mark.slow
@BY_SOCKET
@pytest.mark.parametrize("first", ["", NO_UNREF], ids=["unref", "no unref"])
def test_a_program_that_waits_for_news_does_not_end(house, proxy, first):
    table = Table(house.http, "pool-challenge")
    process = script(proxy, f'for await (const view of client.watch("{table.id}"));', first)
    wait_until(lambda: any(sent.is_follow for sent in proxy.requests), "a follow")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.6)
    table.fill().play_out()
    assert (ending_of(process), len(proxy.sockets)) == (0, 1)


@pytest.mark.slow
def test_an_apps_code_type_checks(tmp_path):
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/dicewright").symlink_to(PACKAGE)
    (tmp_path / "app.mts").write_text(TYPED)
    flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--lib", "es2022,dom"]
    output_of([PACKAGE / "node_modules/.bin/tsc", *flags, "app.mts"], tmp_path)
