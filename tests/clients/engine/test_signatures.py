"""Sessions' promises and receipts, signed as the service signs them, and checked by both engines."""

import base64
import json
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

import dicewright
from dicewright_service.keys import Key
from dicewright_service.signing import sign, signed_by
from tests.clients.engine.chaos import damaged
from tests.clients.engine.hosts import with_modules
from tests.conformance.runner import VECTORS

PKCS8 = (Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
SERVER, STRANGER = (
    Key.from_pem(Ed25519PrivateKey.from_private_bytes(bytes([n] * 32)).private_bytes(*PKCS8)) for n in (1, 2)
)
KEYS = {"keys": [{"kty": "RSA"}, SERVER.jwk]}


def encoded(document):
    return base64.urlsafe_b64encode(json.dumps(document).encode()).decode().rstrip("=")


def signed_anew(random, holder):
    """The same tokens with real signatures, now and then a stranger's or over damaged claims."""
    holder = dict(holder)
    for name in sorted(holder.keys() & {"promise", "receipt"}):
        try:
            claims = json.loads(base64.urlsafe_b64decode(holder[name].split(".")[1] + "=="))
        except (ValueError, IndexError, AttributeError):
            continue
        key = STRANGER if random.random() < 0.1 else SERVER
        holder[name] = sign(damaged(random, claims) if random.random() < 0.3 else claims, key)
    return holder


def test_both_engines_judge_signed_sessions_alike():
    random = Random(1)
    vectors = [case for case in json.loads((VECTORS / "sessions.json").read_bytes()) if case["route"] == "verify"]
    requests = [
        {**signed_anew(random, request), "transcript": signed_anew(random, request["transcript"]), "now": now}
        for request in (case["request"] for case in vectors if "answer" in case)
        for now in (0, 2**40)
    ]
    found = with_modules(
        """
        import { verify } from "dicewright";
        import { signedBy } from "dicewright/signatures";
        const signed = signedBy(given.keys);
        const judge = ({ transcript, ...kept }) => verify(transcript, { ...kept, signed });
        console.log(JSON.stringify(given.requests.map(judge)));
        """,
        {"keys": KEYS, "requests": requests},
    )
    assert found == [dicewright.verify(**request, signed=signed_by(KEYS)).to_dict() for request in requests]
    seen = {(check["name"], check["status"]) for answer in found for check in answer["checks"]}
    assert seen >= {(name, status) for name in ("signatures", "receipt", "deadline") for status in ("passed", "failed")}


def test_only_the_servers_own_signature_holds():
    good = sign({"kind": "promise", "name": "Zoë 🎲"}, SERVER)
    header, payload, signature = good.split(".")
    forgeries = [
        sign({"kind": "promise"}, STRANGER),
        f"{header}.{encoded({'kind': 'promise'})}.{signature}",
        f"{encoded({'alg': 'none'})}.{payload}.",
        f"{header}.{payload}.{signature[:-4]}",
        f"{header}.{payload}",
        f"{good}.",
        "",
    ]
    holds, keys = with_modules(
        """
        import { embeddedKey, signedBy } from "dicewright/signatures";
        const keys = given.tokens.map((token) => embeddedKey(token)?.x);
        console.log(JSON.stringify([given.tokens.map(signedBy(given.keys)), keys]));
        """,
        {"keys": KEYS, "tokens": [good, *forgeries]},
    )
    assert holds == [True] + [False] * len(forgeries)
    assert keys[:2] + keys[-1:] == [SERVER.jwk["x"], STRANGER.jwk["x"], None]
