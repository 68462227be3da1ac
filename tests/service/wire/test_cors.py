from dicewright_service.app import create_app
from dicewright_service.settings import Settings

ORIGIN = {"Origin": "https://game.example"}


def test_any_page_may_call_and_read_errors(service):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    preflight = service.http.options("/v1/sessions/x/actions", headers=ORIGIN | asking)
    assert preflight.is_success
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    for response in (preflight, service.http.post("/v1/step", headers=ORIGIN), service.http.get("/no", headers=ORIGIN)):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]


def test_an_operator_can_name_the_origins():
    client = create_app(Settings(cors_origins=(ORIGIN["Origin"],), sessions=False)).test_client()
    allowed, other = (client.get("/v1/games", headers=h).headers for h in (ORIGIN, {"Origin": "https://other.example"}))
    assert allowed["Access-Control-Allow-Origin"] == ORIGIN["Origin"]
    assert ("Access-Control-Allow-Origin" in other, other["Vary"]) == (False, "Origin")
