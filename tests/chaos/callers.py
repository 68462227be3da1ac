"""Callers who are hard on the service, each at tables of their own. Their numbers grow with `site.size`.

The checks show whether the other players came to harm. What a caller itself must never get goes to `site.findings`.
Replicas and the store fail meanwhile, so a request that is not retried may get a 502, a 503 or no answer.
"""

import json
import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException, HTTPResponse

import httpx

from dicewright_client import Client, RateLimited
from tests.support.readers import frame, unread_socket
from tests.support.servers import wait_until

STRANGER = "127.0.0.2"  # not the players' address, so that it has limits of its own
WAITERS_FOR_EACH_TABLE = 10
HEAPS = {"game": "pool-challenge", "players": 8, "options": {"dice": 100, "record": 600, "attempts": 2}}
ROLL = {"type": "roll"}


@contextmanager
def stranger(site):
    with httpx.Client(transport=httpx.HTTPTransport(verify=False, local_address=STRANGER), trust_env=False) as http:
        yield Client(site.url, http=http, patience=600)


def seated(client, game="pool-challenge", **setup):
    """The only person at a new table."""
    opened = client.create_session(game, **setup)
    return client.join(opened["id"], opened["invite"])


def a_greedy_caller(site, _luck):
    """Keeps `best` computers thinking, and has others write the largest updates that there are."""
    thinkers = [{"seat": seat, "level": "best"} for seat in range(2)]
    with stranger(site) as client, suppress(RateLimited):
        for number in range(site.size // 2 + 1):
            seated(client, "pool-race", players=3, options={"dice": 6, "target": 60}, computers=thinkers)
            if number % 10 == 0:
                _play_heaps(client)


def a_crowd_of_waiters(site, _luck):
    with stranger(site) as client, ExitStack() as stack:
        player = seated(client)
        poll = f"GET /v1/sessions/{player.id}?after=1&wait=60"
        lines = [_send(stack, site.nginx, poll) for _ in range(WAITERS_FOR_EACH_TABLE * site.size)]
        for line in lines[::4]:  # these have gone by the time of the move
            line.close()
        del lines[::4]
        made = player.act(ROLL)["updates"]
        if any(view["version"] > 1 and view["updates"] != made for view in _answers(site, lines)):
            site.findings.append("a long-poll was not answered with the move that it waited for")


def a_burst_of_resignations(site, _luck):
    with stranger(site) as client, ExitStack() as stack, suppress(RateLimited):
        tickets = [seated(client).ticket for _ in range(site.size // 2 + 1)]
        lines = [_post(stack, site.nginx, ticket, "resign") for ticket in tickets]
        for view in _answers(site, lines):
            if client.get_session(view["id"]).get("result", {}).get("reason") != "resigned":
                site.findings.append("a resignation in a burst was acknowledged and lost")


def slow_readers(site, luck):
    """Straight to the replicas, since nginx would read for them."""
    with stranger(site) as client, ExitStack() as stack, suppress(RateLimited):
        id = _play_heaps(client).id
        path = f"/v1/sessions/{id}"
        for _ in range(site.size // 4 + 3):
            request = f"GET {path}{luck.choice(['?after=0', '/events', '/transcript'])}"
            _until_sent(lambda request=request: _send(stack, luck.choice(site.replicas), request, buffer=1024))
            _until_sent(lambda: _follow_unread(stack, luck.choice(site.replicas), id))
        time.sleep(luck.uniform(1, 2))


def a_body_cut_short(site, luck):
    with stranger(site) as client, ExitStack() as stack:
        player = seated(client)
        body = json.dumps({"action": ROLL, "moves_made": 0})
        line = _until_sent(lambda: _post(stack, luck.choice(site.replicas), player.ticket, "actions", body, missing=1))
        with suppress(OSError):
            line.shutdown(socket.SHUT_WR)
        if list(_answers(site, [line], refusals=(400,))) or player.refresh()["state"]["moves_made"]:
            site.findings.append("a body that was shorter than it said was played")


OF_CALLERS = (a_greedy_caller, a_crowd_of_waiters, a_burst_of_resignations, slow_readers, a_body_cut_short)


def _play_heaps(client):
    player = seated(client, **HEAPS, computers=[{"seat": seat} for seat in range(1, 8)])
    player.resign()
    return player


def _send(stack, server, request, headers="", body="", *, buffer=None):
    line = stack.enter_context(socket.socket())
    if buffer:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    line.settimeout(120)
    line.bind((STRANGER, 0))
    line.connect(("127.0.0.1", server.port))
    line.sendall(f"{request} HTTP/1.1\r\nHost: x\r\n{headers}\r\n{body}".encode())
    return line


def _follow_unread(stack, server, id):
    line = unread_socket(stack, server.port, STRANGER)
    line.sendall(frame({"id": 1, "follow": id, "after": 0}))
    return line


def _post(stack, server, ticket, route, body="", missing=0):
    headers = f"Authorization: Bearer {ticket['token']}\r\nContent-Length: {len(body) + missing}\r\n"
    return _send(stack, server, f"POST /v1/sessions/{ticket['session']}/{route}", headers, body)


def _until_sent(send):
    def attempt():
        with suppress(ConnectionError):
            return send()

    return wait_until(attempt, "a replica")


def _answers(site, lines, refusals=(502, 503)):
    """The body of each 200."""
    for line in lines:
        with suppress(OSError, HTTPException), HTTPResponse(line) as answer:
            answer.begin()
            if answer.status == 200:
                yield json.loads(answer.read())
            elif answer.status not in refusals:
                site.findings.append(f"a stranger was answered {answer.status}: {answer.read()!r}")
