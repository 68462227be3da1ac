import re
import subprocess

import pytest

from tests.clients.web.visitor import BUILT, WEB
from tests.support.servers import program


def npm(*arguments):
    done = subprocess.run([program("npm"), "run", *arguments], cwd=WEB, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_committed_files_are_not_stale(tmp_path):
    npm("build", "--", tmp_path)
    fresh, committed = contents(tmp_path), contents(BUILT)
    stale = [name for name in {*fresh, *committed} if fresh.get(name) != committed.get(name)]
    assert not stale, "run `make page`, and commit what it writes"


@pytest.mark.parametrize("name", ["licences.txt", "checker.html"])
def test_the_bundled_libraries_keep_their_licences(name):
    text = (BUILT / name).read_text()
    for notice in (
        "preact",
        "@stablelib/sha256",
        "young-serif",
        "figtree",
        "Permission is hereby granted",
        "Open Font",
    ):
        assert notice in text


def test_the_page_is_served_under_a_strict_policy(flask_client):
    page = flask_client.get("/")
    policy = page.headers["Content-Security-Policy"]
    assert page.mimetype == "text/html"
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("host", "sockets"), [("dice.test:8000", " ws://dice.test:8000 wss://dice.test:8000"), ("x; script-src *", "")]
)
def test_the_policy_names_the_pages_own_socket_for_safari(flask_client, host, sockets):
    policy = flask_client.get("/", headers={"Host": host}).headers["Content-Security-Policy"]
    assert policy.endswith(f"; connect-src 'self'{sockets}")


def test_the_page_is_revalidated_and_its_assets_are_kept(flask_client):
    page = flask_client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert flask_client.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    assets = [flask_client.get(f"/{path}") for path in re.findall(r'"(assets/[^"]+)"', page.text)]
    assert [asset.mimetype for asset in assets] == ["image/svg+xml", "text/css", "text/javascript", "text/javascript"]
    assert all("immutable" in asset.headers["Cache-Control"] for asset in assets)


@pytest.mark.parametrize("path", ["/play", "/index.html", "/assets/", "/assets/page.js", "/assets/..%2Findex.html"])
def test_any_other_path_is_a_problem_document(flask_client, path):
    answer = flask_client.get(path)
    assert (answer.status_code, answer.mimetype, answer.json["code"]) == (404, "application/problem+json", "not_found")
