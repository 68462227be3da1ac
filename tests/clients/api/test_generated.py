"""What other people's generators make of openapi.yaml."""

import importlib
import secrets
import subprocess
import sys

import yaml

from tests.support.servers import ROOT

SPEC = ROOT / "openapi.yaml"


def test_the_schemas_keep_to_what_kotlin_swift_and_dart_generators_get_right():
    schemas = yaml.load(SPEC.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))["components"]["schemas"]
    for name, schema in schemas.items():
        # With `additionalProperties: true`, a Kotlin model is made a HashMap and loses all its fields.
        assert schema.get("additionalProperties", False) is False, name
        for field in schema["properties"].values():
            while "items" in field:
                field = field["items"]
            assert "$ref" in field or field["type"] in ("string", "integer", "number", "boolean"), name
            assert not field.keys() & {"oneOf", "anyOf", "allOf", "enum"}, name


def test_a_client_from_openapi_python_client_plays_a_whole_session(house, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")  # they only format the code
    flags = ["--path", SPEC, "--output-path", "generated", "--meta", "none", "--config", "config.yaml"]
    command = [sys.executable, "-m", "openapi_python_client", "generate", *flags, "--fail-on-warning"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    monkeypatch.syspath_prepend(tmp_path)
    generated, models = importlib.import_module("generated"), importlib.import_module("generated.models")

    def call(route, *arguments, token=None, **keywords):
        how = {"base_url": house.url, "verify_ssl": False}  # spares reading certificates for each call
        client = generated.AuthenticatedClient(token=token, **how) if token else generated.Client(**how)
        with client:
            return importlib.import_module(f"generated.api.{route}").sync(*arguments, client=client, **keywords)

    setup = models.CreateSessionRequest(game="sevens", players=2, options=models.Options(target=10))
    table = call("sessions.create_session", body=setup, idempotency_key=secrets.token_hex(16))
    seeds = [secrets.token_hex(32) for _ in range(2)]
    joins = [models.JoinRequest(invite=table.invite, player_seed=seed, commitment=table.commitment) for seed in seeds]
    seats = [call("sessions.join_session", table.id, body=join) for join in joins]

    view = call("sessions.get_session", table.id)
    refused = call("sessions.act", table.id, token=seats[1].token, body=models.ActRequest(view.legal_moves[0], 0))
    assert (type(refused), refused.code) == (models.Problem, "not_your_turn")
    while view.status == "playing":
        move = models.ActRequest(call("odds.advice", body=models.StateRequest(view.state)).best, view.state.moves_made)
        view = call("sessions.act", table.id, token=seats[view.to_move].token, body=move)
    assert view.result.reason == "finished"

    transcript = call("sessions.get_transcript", table.id)
    for seat, seed in zip(seats, seeds, strict=True):
        kept = {"commitment": table.commitment, "seat": seat.seat, "player_seed": seed, "promise": seat.promise}
        assert call("fairness.verify", body=models.VerifyRequest(transcript, **kept)).verdict == "verified"

    again = call("sessions.rematch", table.id, token=table.host_token)
    news = call("sessions.get_session", table.id, after=view.version, wait=30)
    assert news.updates[0].events[0].session == again.id
