import pytest

from dicewright_service.http.app import create_app
from dicewright_service.runtime.setting_types import Origin
from dicewright_service.runtime.settings import Settings

ORIGIN = {"Origin": "https://game.example"}


def test_any_page_may_call_and_read_errors(service):
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    preflight = service.http.options("/v1/sessions/x/actions", headers=ORIGIN | asking)
    assert preflight.is_success
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization, idempotency-key"
    for response in (preflight, service.http.post("/v1/step", headers=ORIGIN), service.http.get("/no", headers=ORIGIN)):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]


def test_a_page_may_rename_its_player(service):
    preflight = service.http.options("/v1/players/me", headers=ORIGIN | {"Access-Control-Request-Method": "PATCH"})
    assert "PATCH" in preflight.headers["Access-Control-Allow-Methods"]


@pytest.mark.parametrize("origin", ["https://game.example", "http://[::1]:3000", "capacitor://localhost"])
def test_an_operator_can_name_the_origins(origin):
    client = create_app(Settings(cors_origins=(Origin().read(origin),), sessions=False)).test_client()
    allowed = client.get("/v1/games", headers={"Origin": origin}).headers
    assert (allowed["Access-Control-Allow-Origin"], allowed["Vary"]) == (origin, "Origin")
    for other in ("https://gameXexample", f"{origin}.other.example", "http://1:3000"):
        assert "Access-Control-Allow-Origin" not in client.get("/v1/games", headers={"Origin": other}).headers


@pytest.mark.parametrize(
    "origin", ["*", "https://*.example", "https://Game.example", "https://game.example:443", "https://å.example"]
)
def test_an_origin_that_can_never_match_is_refused(origin):
    with pytest.raises(ValueError, match="no browser sends"):
        Origin().read(origin)
