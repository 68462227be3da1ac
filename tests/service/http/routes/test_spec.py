import subprocess

import openapi_spec_validator
import pytest

from dicewright_service.http.problems import KINDS
from tests.support.servers import DICEWRIGHT, ROOT, program
from tests.support.spec import spec, validator

OPERATIONS = {operation["operationId"]: operation for item in spec()["paths"].values() for operation in item.values()}


def nodes(node):
    if isinstance(node, dict):
        yield node
        node = [value for name, value in node.items() if name not in ("example", "examples")]
    for child in node if isinstance(node, list) else ():
        yield from nodes(child)


def test_the_committed_spec_has_not_drifted():
    written = subprocess.run([*DICEWRIGHT, "openapi"], capture_output=True, check=True).stdout
    assert written == (ROOT / "openapi.yaml").read_bytes(), "run `make openapi`"


def test_the_service_serves_the_same_spec(service):
    assert service.http.get("/openapi.json").json() == spec()


def test_the_spec_is_valid_openapi():
    assert not list(openapi_spec_validator.OpenAPIV31SpecValidator(spec()).iter_errors())


@pytest.mark.slow
def test_redoclys_linter_has_no_objection():
    command = [program("node"), ROOT / "clients/typescript/scripts/lint-spec.mjs", ROOT / "openapi.yaml"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_spec_avoids_what_generators_get_wrong():
    for node in nodes(spec()["components"]["schemas"]):
        assert not {"oneOf", "anyOf", "allOf", "nullable", "enum"} & set(node), node
        assert node.get("type") != "object" or node.get("properties") or node["additionalProperties"], node
        assert node != {}


def test_every_field_is_described():
    for name, schema in spec()["components"]["schemas"].items():
        assert schema["description"], name
        assert all("description" in field or "$ref" in field for field in schema["properties"].values()), name


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_operation_has_examples_that_fit_its_schemas(name):
    operation = OPERATIONS[name]
    success = next(iter(operation["responses"].values()))
    for part in (success, *([operation["requestBody"]] if "requestBody" in operation else [])):
        (media,) = part["content"].values()
        validator(media["schema"]["$ref"]).validate(media["example"])


def test_every_error_code_is_in_the_spec_and_in_the_docs():
    documented, specified = (ROOT / "docs/protocol.md").read_text(), str(spec()["paths"])
    for code in KINDS:
        assert f"`{code}`" in documented
        assert f"`{code}`" in specified or code in ("method_not_allowed", "internal_error")
