"""What only Python's sockets meet: its own transports, the environment, threads, forks and the interpreter's end."""

import asyncio
import gc
import logging
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import dicewright_client as api
from dicewright_client._sockets.address import address_of
from tests.clients.api.games import play_out, sit_alone
from tests.clients.api.house import BY_SOCKET
from tests.clients.api.looped import Loop
from tests.support.halves import slow
from tests.support.servers import wait_until

IN_PYTHON = pytest.mark.parametrize("host", ["python", slow("asyncio")])

FORKS = """
import atexit, os, sys, threading
from dicewright_client import Client

client = Client(sys.argv[1], patience=0)
table = client.create_session("sevens")
look = lambda who: print(who, client.get_session(table["id"])["status"], flush=True)
if not os.fork():
    look("child")
    client.close()
    os._exit(0)
os.wait()
look("parent")
threading.Thread(target=lambda: (threading.main_thread().join(), look("thread"))).start()
atexit.register(look, "exit")
"""


@IN_PYTHON
def test_a_client_with_its_own_transport_opens_no_socket(connect, proxy, host):
    kind = httpx.Client if host == "python" else httpx.AsyncClient
    play_out(sit_alone(connect(http=lambda: kind(trust_env=False))))
    assert proxy.upgrades == []


@pytest.mark.parametrize(
    ("url", "no_proxy", "has_socket"),
    [
        ("https://dice.example", "", False),
        ("https://dice.example", "other.example,ice.example,.dice.example", False),
        ("https://dice.example", "other.example, dice.example", True),
        ("https://eu.dice.example", ".dice.example", True),
        ("https://dice.example", "*", True),
        ("http://dice.example", "", True),
        ("https://localhost", "", True),
        ("https://ada:secret@localhost", "", False),
    ],
)
def test_a_socket_never_goes_round_a_proxy_or_a_login(monkeypatch, url, no_proxy, has_socket):
    for name, value in {"https_proxy": "http://127.0.0.1:1", "http_proxy": "", "all_proxy": ""}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("no_proxy", no_proxy)
    assert bool(address_of(url, None, {})) == has_socket


@contextmanager
def behind_tls(proxy, pem):
    """The proxy's address by TLS, with a certificate for `localhost` that is written to that file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    signed = unsigned.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    text = serialization.Encoding.PEM
    secret = key.private_bytes(text, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    pem.write_bytes(signed.sign(key, hashes.SHA256()).public_bytes(text) + secret)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    relays = []

    async def carry(reader, writer):
        with suppress(OSError), closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        relays.append(asyncio.current_task())
        heard, told = await asyncio.open_connection("127.0.0.1", httpx.URL(proxy.url).port)
        await asyncio.gather(carry(reader, told), carry(heard, writer))

    async def stop():
        server.close()
        await asyncio.gather(*relays)

    with closing(Loop()) as loop:
        server = loop.wait_for(asyncio.start_server(relay, "127.0.0.1", 0, ssl=tls))
        yield f"https://localhost:{server.sockets[0].getsockname()[1]}"
        loop.wait_for(stop())


@IN_PYTHON
@BY_SOCKET
def test_a_socket_trusts_the_certificates_that_httpx_does(connect, proxy, tmp_path, monkeypatch):
    with behind_tls(proxy, pem := tmp_path / "localhost.pem") as url:
        with pytest.raises(api.Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
            connect(url, patience=0).create_session("sevens")
        assert proxy.upgrades == []
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        with closing(connect(url)) as client:
            table = client.create_session("pool-race", players=1, options={"target": 2000})
            player = play_out(client.join(table["id"], table["invite"]))
            assert len(client.get_session(player.id, after=0)["updates"]) == player.view["version"]


@IN_PYTHON
def test_no_message_is_logged_for_they_hold_secrets(connect, house, caplog):
    with caplog.at_level(logging.DEBUG):
        connect(house.url).create_session("sevens")
    assert [it.message for it in caplog.records if it.name != "asyncio"] == []


@BY_SOCKET
def test_threads_share_one_socket(proxy):
    with api.Client(proxy.url, timeout=60, patience=0) as client, ThreadPoolExecutor(8) as pool:
        players = list(pool.map(lambda _: play_out(sit_alone(client)), range(16)))
    assert ({player.view["status"] for player in players}, len(proxy.upgrades)) == ({"finished"}, 1)


@pytest.mark.parametrize("end", ["close", "forget"])
def test_a_client_that_has_gone_leaves_no_socket_and_no_thread(proxy, end):
    before, client = set(threading.enumerate()), api.Client(proxy.url)
    player = sit_alone(client)
    (reader,) = [it for it in set(threading.enumerate()) - before if it.name == "dicewright-socket"]
    if end == "close":
        client.close()
    else:
        del client
        player.refresh()
        del player
        gc.collect()
    assert proxy.sockets[0].closed.wait(20)
    wait_until(lambda: not reader.is_alive(), "the thread to end", 20)
    assert len(proxy.sockets) == 1


@pytest.mark.slow
def test_a_fork_has_its_own_socket_and_a_program_can_call_until_its_end(proxy):
    ran = subprocess.run([sys.executable, "-c", FORKS, proxy.url], capture_output=True, text=True, timeout=50)
    assert (ran.returncode, ran.stdout.split()[::2]) == (0, ["child", "parent", "thread", "exit"]), ran.stderr
    assert (len(proxy.sockets), {it.door for it in proxy.requests}) == (2, {"socket"})
