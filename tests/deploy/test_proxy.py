"""The shipped nginx configuration, in front of a stand-in that says what reached it."""

import contextlib
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from dnslib import RR, A
from dnslib.server import DNSLogger, DNSServer

from dicewright_service.http import routes
from tests.deploy.topology import DEPLOY, Nginx, TlsNginx, edited, fixed_replicas
from tests.support.servers import free_port, wait_until


class Mirror(BaseHTTPRequestHandler):
    def answer(self):
        length = len(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        self.server.asked.append(self.path)
        if self.path == "/hang":
            self.server.closing.wait(60)
        if self.path in ("/hang", "/die"):
            return
        headers = {name.lower(): self.headers.get_all(name) for name in self.headers}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"headers": headers, "length": length, "at": self.server.server_address}).encode())

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def mirror(host="127.0.0.1", port=None):
    with ThreadingHTTPServer((host, port or free_port()), Mirror) as server:
        server.asked, server.closing = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@pytest.fixture(scope="module")
def replica():
    with mirror() as server:
        yield server


@pytest.fixture(scope="module")
def proxy(replica):
    with Nginx(fixed_replicas(replica.server_port)) as nginx:
        yield nginx


def raw(proxy, request):
    with socket.create_connection(("127.0.0.1", proxy.port), 30) as connection:
        connection.sendall(request)
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    status, *headers = head.decode().split("\r\n")
    return httpx.Response(int(status.split()[1]), headers=[line.split(": ", 1) for line in headers], content=body)


def problem(response):
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.headers["access-control-allow-origin"] == "*"
    assert response.headers["x-request-id"]
    assert ("retry-after" in response.headers) == (response.status_code in (429, 502, 504))
    assert set(response.json()) == {"type", "title", "status", "code", "detail"}
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def test_a_caller_cannot_choose_its_address_or_request_id(proxy):
    forged = [("X-Forwarded-For", "203.0.113.7")] * 2 + [("Forwarded", "for=203.0.113.7"), ("X-Request-ID", "mine")]
    headers = proxy.http.get("/", headers=[*forged, ("X_Forwarded_For", "203.0.113.7")]).json()["headers"]
    assert headers["x-forwarded-for"] == ["127.0.0.1"]
    assert "203.0.113.7" not in str(headers)
    assert len(headers["x-request-id"][0]) == 32


@pytest.mark.parametrize(
    ("path", "wanted", "is_passed_on"),
    [("/v1/socket?a=b", "WebSocket", True), ("/v1/socket", "h2c", False), ("/v1/games", "websocket", False)],
)
def test_only_the_socket_can_be_upgraded(proxy, path, wanted, is_passed_on):
    headers = proxy.http.get(path, headers={"Upgrade": wanted, "Connection": "Upgrade"}).json()["headers"]
    expected = [["websocket"], ["upgrade"]] if is_passed_on else [None, None]
    assert [headers.get("upgrade"), headers.get("connection")] == expected


def test_behind_a_load_balancer_the_address_is_the_one_that_it_added(replica):
    listen = {"#balancer ": "", "192.0.2.0/24": "127.0.0.1"}
    with Nginx(fixed_replicas(replica.server_port), listen=listen) as proxy:
        seen = proxy.http.get("/", headers={"X-Forwarded-For": "203.0.113.7, 198.51.100.2"}).json()
    assert seen["headers"]["x-forwarded-for"] == ["198.51.100.2"]


def test_the_tls_lines_serve_tls(replica, tmp_path):
    with TlsNginx(fixed_replicas(replica.server_port), tmp_path) as proxy:
        seen = httpx.get(proxy.url, verify=proxy.trusted, trust_env=False).json()
        assert seen["headers"]["x-forwarded-proto"] == ["https"]
        assert problem(proxy.http.get("/")) == (400, "malformed_request")


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "//metrics", "/%6detrics", "/v1/../metrics", "/.problem"])
def test_metrics_are_not_public(proxy, path):
    assert problem(raw(proxy, f"GET {path} HTTP/1.0\r\n\r\n".encode())) == (404, "not_found")


@pytest.mark.parametrize(
    ("request_", "expected"),
    [
        (b"nonsense\r\n\r\n", (400, "malformed_request")),
        (b"GET /%zz HTTP/1.0\r\n\r\n", (400, "malformed_request")),
        (b"GET / HTTP/1.1\r\n\r\n", (400, "malformed_request")),
        (b"GET / HTTP/3.0\r\n\r\n", (400, "malformed_request")),
        (b"GET /" + b"a" * 9000 + b" HTTP/1.0\r\n\r\n", (400, "malformed_request")),
        (b"GET / HTTP/1.0\r\nCookie: " + b"a" * 9000 + b"\r\n\r\n", (400, "malformed_request")),
        (b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: gzip\r\n\r\n", (400, "malformed_request")),
        (b"TRACE / HTTP/1.0\r\n\r\n", (405, "method_not_allowed")),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_broken_http_gets_a_problem_document(proxy, request_, expected):
    assert problem(raw(proxy, request_)) == expected


def test_each_route_takes_what_the_service_does_and_no_more(proxy):
    limits = {route.path.replace("{id}", "x"): route.limit for group in routes.ALL for route in group if route.body}
    assert len(set(limits.values())) == 2
    for path, limit in limits.items():
        assert proxy.http.post(path, content=b" " * limit).json()["length"] == limit
        refused = proxy.http.post(path, content=b" " * (limit + 1))
        assert problem(refused) == (413, "too_large")
        assert f"{limit:,}" in refused.json()["detail"]
    assert problem(proxy.http.post("/v1/step", content=iter([b" " * 40_000] * 2))) == (413, "too_large")


def test_one_address_can_send_only_a_few_long_bodies_at_once(proxy):
    head = b"POST /v1/verify HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 200000\r\n\r\n"
    with contextlib.ExitStack() as uploads:
        for _ in range(8):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", proxy.port), 30))
            upload.sendall(head)
            assert upload.recv(100).startswith(b"HTTP/1.1 100")
        assert problem(proxy.http.post("/v1/verify", content=b" " * 200_000)) == (429, "rate_limited")
        assert proxy.http.post("/v1/verify", content=b" " * 20_000).status_code == 200
    wait_until(lambda: proxy.http.post("/v1/verify", content=b" " * 200_000).status_code == 200, "room again")


def test_a_replica_that_is_gone_or_silent_gives_a_problem_document(replica):
    with Nginx(fixed_replicas(free_port())) as proxy:
        assert problem(proxy.http.post("/v1/start", json={})) == (502, "bad_gateway")
    with Nginx(fixed_replicas(replica.server_port), changes={"read_timeout 120s": "read_timeout 200ms"}) as proxy:
        assert problem(proxy.http.get("/hang")) == (504, "gateway_timeout")


def test_a_post_that_reached_a_replica_is_not_sent_again(replica):
    port = replica.server_port
    with Nginx(edited(DEPLOY / "kubernetes/replicas.conf", {"dicewright:8000": f"127.0.0.1:{port}"})) as proxy:
        assert problem(proxy.http.post("/die", json={})) == (502, "bad_gateway")
        assert replica.asked.count("/die") == 1
        assert problem(proxy.http.get("/die")) == (502, "bad_gateway")
        assert replica.asked.count("/die") == 3


def test_the_log_is_json_and_holds_no_secret_even_when_a_replica_fails():
    session = "0123456789abcdef" * 2
    headers = dict.fromkeys(("Authorization", "X-API-Key", "Idempotency-Key", "Referer", "Cookie"), "hush")
    with Nginx(fixed_replicas(free_port())) as proxy:
        answer = proxy.http.post(f"/v1/sessions/{session}/seats?invite=hush", headers=headers, json={"invite": "hush"})
        raw(proxy, b'GET /"\x1b[2J\xc3\xa9 HTTP/1.0\r\n\r\n')
        wait_until(lambda: proxy.log.count("request_id") == 2, "both lines")
        log = proxy.log
    assert "hush" not in log
    assert session not in log
    lines = [json.loads(line) for line in log.splitlines() if "request_id" in line]
    line = next(line for line in lines if line["request_id"] == answer.headers["x-request-id"])
    assert (line["path"], line["status"], line["replica_status"]) == ("/v1/sessions/01234567.../seats", "502", "502")


class Names:
    """Answers as Docker's DNS does, with the address of each running replica."""

    addresses = ()

    def resolve(self, request, _handler):
        reply = request.reply()
        for address in self.addresses if request.q.qname == "service" else ():
            reply.add_answer(RR(request.q.qname, rdata=A(address), ttl=600))
        return reply


def test_replicas_are_found_when_they_start_late_or_come_back_at_another_address():
    names, port = Names(), free_port()
    dns = DNSServer(names, "127.0.0.1", 0, logger=DNSLogger(logf=lambda _: None))
    addresses = {"127.0.0.11:53": f"127.0.0.1:{dns.server.server_address[1]}", ":8000": f":{port}"}
    dns.start_thread()
    try:
        with Nginx(edited(DEPLOY / "nginx/replicas.conf", addresses)) as proxy:

            def answering():
                return {proxy.http.get("/").json().get("at", [None])[0] for _ in range(6)}

            assert problem(proxy.http.get("/")) == (502, "bad_gateway")
            with mirror("127.0.0.2", port):
                with mirror("127.0.0.3", port):
                    names.addresses = ("127.0.0.2", "127.0.0.3")
                    wait_until(lambda: answering() == set(names.addresses), "both replicas")
                assert answering() == {"127.0.0.2"}
                with mirror("127.0.0.4", port):
                    names.addresses = ("127.0.0.2", "127.0.0.4")
                    wait_until(lambda: answering() == set(names.addresses), "the new replica")
    finally:
        dns.stop()
