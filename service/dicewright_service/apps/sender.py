"""Delivering one app's webhooks. Each app has a sender in each worker, so a slow receiver holds up only its own."""

import heapq
import logging
import random
import ssl
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import islice

import gevent
import httpx
import orjson
import standardwebhooks

import dicewright

from ..runtime.apps import App
from ..runtime.settings import DAY
from ..sessions.background import Background
from ..stores.webhooks import Webhook, WebhookStore
from .webhooks import Tally

log = logging.getLogger("dicewright")

ANSWER_SECONDS = 10
# A webhook whose worker died is tried again after this long.
LEASE_SECONDS = ANSWER_SECONDS + 3
LONGEST_WAIT = 600
MOST_AT_ONCE = 16
POLL_SECONDS = 5
# A receiver that is down is tried no faster than this.
REST_SECONDS = 0.5


class Sender(Background):
    def __init__(self, app: App, store: WebhookStore, now: Callable[[], float], tally: Tally, among: int = 1) -> None:
        """`among` is how many senders its worker has. Together they poll at most once a second."""
        super().__init__(self.look_for_work, max(POLL_SECONDS, among), MOST_AT_ONCE)
        self._retries: list[float] = []  # a heap of when the webhooks that it has put off are due
        self._app = app
        self._store = store
        self._now = now
        self._tally = tally
        self._signers = [standardwebhooks.Webhook(secret) for secret in app.webhook_secrets]
        headers = {"Content-Type": "application/json", "User-Agent": f"Dicewright/{dicewright.__version__}"}
        self._http = httpx.Client(headers=headers, timeout=ANSWER_SECONDS, verify=_authorities(), trust_env=False)

    def look_for_work(self) -> None:
        now, room = self._now(), self.room
        due = self._store.claim(self._app.name, now, now + LEASE_SECONDS, room) if room else []
        for webhook in due:
            self.begin(self.deliver, webhook)
        while self._retries and self._retries[0] <= now:
            heapq.heappop(self._retries)
        if len(due) == room or self._retries:
            self.timer.set(REST_SECONDS if len(due) == room else max(REST_SECONDS, self._retries[0] - now))

    def deliver(self, webhook: Webhook) -> bool:
        app, session, fault = self._app.name, webhook.table[:8], self._post(webhook)
        now = self._now()
        if not fault:
            self._store.remove(app, webhook, now)
            self._tally(app, "delivered")
        elif now - datetime.fromisoformat(orjson.loads(webhook.body)["timestamp"]).timestamp() >= DAY:
            self._store.remove(app, webhook, now)
            log.error("a webhook of session %s is given up after a day: app %s's receiver %s", session, app, fault)
            self._tally(app, "given_up")
        else:
            wait = min(2 ** min(webhook.failures, 20), LONGEST_WAIT) * random.uniform(0.75, 1)
            self._store.put_off(app, webhook, now + wait)
            heapq.heappush(self._retries, now + wait)
            if not webhook.failures:
                log.warning("a webhook of session %s will be tried again: app %s's receiver %s", session, app, fault)
            self._tally(app, "failed")
        self.timer.set(REST_SECONDS)
        return not fault

    def _post(self, webhook: Webhook) -> str | None:
        """What went wrong, if anything. It is logged, so it holds nothing of the address or of the answer's body."""
        assert self._app.webhook_url
        id, now, status = f"msg_{webhook.table}_{webhook.number}", datetime.now(UTC), None
        signatures = " ".join(signer.sign(id, now, webhook.body.decode()) for signer in self._signers)
        headers = {"webhook-id": id, "webhook-timestamp": str(int(now.timestamp())), "webhook-signature": signatures}
        try:
            # httpx's own time-out starts again with every byte.
            with (
                suppress(TimeoutError, httpx.TimeoutException),
                gevent.Timeout(ANSWER_SECONDS, TimeoutError),
                self._http.stream("POST", self._app.webhook_url, content=webhook.body, headers=headers) as answer,
            ):
                status = answer.status_code
                list(islice(answer.iter_raw(), 4))  # with a short body read, the connection can be used again
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            if status is None:
                return f"cannot be reached: {type(error).__name__}"
        if status is None:
            return f"did not answer within {ANSWER_SECONDS} seconds"
        return None if 200 <= status < 300 else f"answered {status}"


@cache
def _authorities() -> ssl.SSLContext:
    """The machine's own, so that SSL_CERT_FILE can name a private one."""
    return ssl.create_default_context()
