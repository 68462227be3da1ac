"""Sessions that each format left in Redis must open in every later version. Never record the files again."""

import json
from pathlib import Path

import pytest

from tests.support.frozen import serving, table_of
from tests.support.tables import expect


@pytest.fixture(scope="module", params=[1, 2], ids="format {}".format)
def frozen(request):
    return json.loads(Path(__file__).with_name(f"format-{request.param}.json").read_text())


@pytest.fixture(scope="module")
def restored(frozen):
    with serving(frozen) as service:
        yield service


@pytest.mark.parametrize("status", ["waiting", "playing", "finished"])
def test_a_stored_session_opens_whole_and_goes_on(frozen, restored, status):
    kept = frozen["tables"][status]
    table = table_of(restored.http, kept)
    assert table.view(after=0).items() >= kept["view"].items()
    assert table.transcript().items() >= kept["transcript"].items()

    if retry := kept.get("retry"):
        assert expect(table.act(retry["seat"], retry["action"], 0, key="first"), 200) == retry["answer"]
    if status == "waiting":
        table.fill()
    table.play_out()
    assert table.verify(0)["verdict"] == "verified"
