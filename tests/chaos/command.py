"""The fault run's options and report."""

import atexit
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial

import click
import psutil

from tests.chaos import app_checks, checks, faults, greed, greed_checks, seeker_checks
from tests.chaos.apps import Backend, playing
from tests.chaos.callers import WAITERS_FOR_EACH_TABLE
from tests.chaos.plans import plans
from tests.chaos.run import play
from tests.chaos.sabotage import ROLLED_BACK, SABOTAGED
from tests.chaos.seekers import Crowd
from tests.deploy.topology import STORES, Topology
from tests.support.apps import App

SPOILT_SHARE = 0.12
MOST_SHOWN = 5
# As Python prints an exception, and as the service logs one.
CRASH = '.*Traceback.*|"message".*"stack".*'
# The guards stay on, with room for all the players, who share one address.
ROOMY = (
    *("--request-rate", "1000000/minute", "--table-rate", "100000/hour", "--guest-rate", "100000/hour"),
    *("--max-sessions-per-caller", 10_000, "--max-streams-per-caller", 10_000, "--max-bytes-per-caller", 10**9),
)


@click.command()
@click.option("--store", default="redis", show_default=True, type=click.Choice(STORES))
@click.option("--tables", default=200, show_default=True, type=click.IntRange(1, 1000))
@click.option("--seekers", default=200, show_default=True, type=click.IntRange(7, 1000), help="In quick match.")
@click.option("--seek-seconds", default=15, show_default=True, type=click.IntRange(1, 60), help="As for the service.")
@click.option("--seconds", default=120, show_default=True, type=click.IntRange(1, 3600), help="How long faults go on.")
@click.option("--seed", type=int, help="Fixes the tables and the order of faults, though not the dice or the timing.")
@click.option("--workers", default=2, show_default=True, type=click.IntRange(1, 8), help="For each replica.")
@click.option("--break-store", is_flag=True, help="Add tables whose data in Redis is damaged, to see the checks fail.")
@click.option("--greed/--no-greed", "with_greed", default=True, help="Begin with greedy callers, under default limits.")
def main(store, tables, seekers, seek_seconds, seconds, seed, workers, break_store, with_greed):
    """Play through nginx, two replicas and a store while they are killed and paused, then check the records."""
    if break_store and store != "redis":
        raise click.UsageError("--break-store needs --store redis")
    seed = random.randrange(10**6) if seed is None else seed
    click.echo(f"{tables} tables and {seekers} seekers on {store}, {seconds} seconds of faults, seed {seed}")
    _allow_open_files((30 + WAITERS_FOR_EACH_TABLE) * tables + 10 * seekers + 2 * greed.UNREAD + 500)
    chosen = [*plans(tables, seed, seconds), *(plan for plan, _ in SABOTAGED if break_store)]
    began = time.monotonic()
    # Every server's folder is made in this one, so that an interrupted run can remove them all.
    folder = tempfile.tempdir = tempfile.mkdtemp(prefix="dicewright-faults-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    backends = [Backend(number, seed, tables, SPOILT_SHARE) for number in range(2)]
    crowd = Crowd(seekers, seed, seconds, SPOILT_SHARE)
    apps = "".join(each.app.entry for each in (*backends, crowd))
    site = Topology("--workers", workers, "--seek-seconds", seek_seconds, *ROOMY, store=store, apps=apps)
    site.apps, site.crowd = backends, crowd
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(_give_up, folder))
    with ExitStack() as stack:
        replicas = list(site.replicas)
        if with_greed:
            app = App()
            strict = stack.enter_context(Topology("--workers", workers, store=store, apps=app.entry))
            of_greed = stack.enter_context(greed.played(strict.nginx, strict.replicas, app))
            replicas += strict.replicas
        stack.enter_context(site)
        storm = partial(faults.storm, site, store, seed, seconds, tables)
        client = site.redis.client if break_store else None
        with playing(site.url, backends), crowd.seeking(site.url):
            records, struck = play(site.url, chosen, spoilt_share=SPOILT_SHARE, storm=storm, store=client)
        if break_store:
            records += play(site.url, [ROLLED_BACK[0]], store=client)[0]
        crashes = [line for replica in replicas for line in re.findall(CRASH, replica.log)]

    for record in records:
        record.outages = sorted(site.outages)
    statuses = sum((record.statuses for record in records), Counter())
    _list("Faults", struck)
    _list("Spoilt requests", sum((record.spoilt for record in records), Counter()))
    _list("Answers", {f"status {status}": count for status, count in statuses.items()})
    _list(f"Played in {time.monotonic() - began:.0f} seconds", _figures(records))
    _list("Through the doors", sum((record.doors for record in records), Counter()))
    _list("At the apps", sum(map(app_checks.figures, backends), Counter()))
    _list("In the queues", seeker_checks.figures(crowd))
    found = {check.__name__: texts for check, texts in checks.findings(records).items()}
    found |= {check.__name__: texts for check, texts in app_checks.findings(backends).items()}
    found |= {check.__name__: list(check(crowd)) for check in seeker_checks.CHECKS}
    if with_greed:
        _list("Beside the greedy", greed_checks.figures(of_greed))
        found |= {check.__name__: list(check(of_greed)) for check in greed_checks.CHECKS}
    found["both_doors_were_used"] = list(checks.both_doors_were_used(records))
    found["every_stranger_was_answered_rightly"] = site.findings
    found["no_replica_logged_an_exception"] = crashes
    for name, texts in found.items():
        click.echo(f"{f'FAILED {len(texts)} times' if texts else 'ok'}: {name.replace('_', ' ')}")
        for text in texts[:MOST_SHOWN]:
            click.echo(f"    {text[:6000]}")
    sys.exit(any(found.values()))


def _give_up(folder, number, _frame):
    """An exception would end only whichever player was running, and the faults would start the servers again."""
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(128 + number)


def _figures(records):
    return {
        "moves": sum(len(record.moves) for record in records),
        "acknowledged moves": sum("move" in ack.asked for record in records for ack in record.acks),
        "computers' moves": sum(map(checks.count_computer_moves, records)),
        "time-outs": sum(map(checks.count_timeouts, records)),
        "streams and follows": sum(len(record.connections) for record in records),
        "verified transcripts": sum(record.verdicts.count("verified") for record in records),
    }


def _list(title, counts):
    click.echo(title)
    for name, count in sorted(counts.items()):
        click.echo(f"{count:>9,} {name.replace('_', ' ')}")


def _allow_open_files(wanted):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < wanted:
        raise click.ClickException(f"so many tables need {wanted} open files, and `ulimit -Hn` is {hard}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
