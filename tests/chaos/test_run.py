import itertools
import subprocess
import sys

import pytest

from tests.chaos import app_checks, checks, faults, greed_checks, seeker_checks
from tests.chaos.run import play
from tests.chaos.sabotage import ROLLED_BACK, SABOTAGED
from tests.support.servers import ROOT, Redis, Service


@pytest.mark.parametrize("store", ["redis", "sqlite", "sentinel"])
def test_a_short_fault_run_finds_nothing(store):
    flags = [f"--store={store}", "--tables=8", "--seconds=3", "--seed=1", "--workers=1"]
    flags += ["--seekers=7", "--seek-seconds=4"]
    flags += [] if store == "redis" else ["--no-greed"]  # once is enough here, since it takes half a minute
    run = subprocess.run([sys.executable, "-m", "tests.chaos", *flags], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    for fault in itertools.chain(*faults.FAULTS[store]):
        assert f" {fault.__name__.replace('_', ' ')}\n" in run.stdout
    assert run.stdout.count("\nok: ") > len(checks.CHECKS) + len(app_checks.CHECKS) + len(seeker_checks.CHECKS)
    assert "ok: both doors were used\n" in run.stdout
    for check in greed_checks.CHECKS if store == "redis" else ():
        assert f"ok: {check.__name__.replace('_', ' ')}\n" in run.stdout


@pytest.mark.parametrize("tables", [SABOTAGED, [ROLLED_BACK]], ids=["damaged", "rolled back"])
def test_a_store_that_is_broken_on_purpose_is_caught(tables):
    with Redis() as redis, Service("--redis", redis.url) as service:
        records, _ = play(service.url, [plan for plan, _ in tables], spoilt_share=0.4, store=redis.client)
    missed = [
        (record.name, check.__name__, record.errors)
        for record, (_, expected) in zip(records, tables, strict=True)
        for check in expected
        if not checks.findings([record])[check]
    ]
    assert missed == []
