"""Schemathesis hooks."""

from functools import cache

import httpx
import jsonschema
import schemathesis

from tests.support.spec import spec
from tests.support.tables import Table


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """The API takes `null` for a field that is left out, and `{}` and `[]` for each other.

    Its schemas cannot say so without breaking code generators, so a body that is wrong in only those ways may pass.
    """
    body = spec()["paths"][case.path][case.operation.method.lower()].get("requestBody")
    if type(failure).__name__ != "AcceptedNegativeData" or not body:
        return True
    schema = {**body["content"]["application/json"]["schema"], "components": spec()["components"]}
    errors = list(jsonschema.Draft202012Validator(schema).iter_errors(case.body))
    return not (errors and all(map(_is_forgiven, errors)))


def _is_forgiven(error):
    if error.validator == "additionalProperties":
        return all(value is None for name, value in error.instance.items() if name not in error.schema["properties"])
    return error.validator == "type" and error.instance in (None, {}, [])


@schemathesis.hook
def before_call(context, case, kwargs):
    """Send half of the made-up ids to a real table, so that more than the 404 is tried."""
    id = (case.path_parameters or {}).get("id")
    if case.path.startswith("/v1/sessions/") and isinstance(id, str) and id.isalnum() and len(id) % 2 == 0:
        table = Table(_client(case.operation.schema.get_base_url()))
        case.path_parameters["id"] = table.id
        if isinstance(case.body, dict) and isinstance(case.body.get("invite"), str):
            case.body["invite"] = table.opened["invite"]


@cache
def _client(url):
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)
