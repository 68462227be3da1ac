"""One attempt at a request, apart from its I/O: what to send, and the document or error that its answer means."""

import math
import random
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import Any, TypeAlias

import httpx

import dicewright

from ._driver.steps import Listen, Request
from ._driver.view_shape import has
from ._errors import BadAnswer, DicewrightError, TimedOut, Unreachable, refusal

#: Of a call on the socket: its answer, the code of its failure, or nothing if it is to go by HTTP.
Outcome: TypeAlias = dict[str, Any] | str | None


def key_or_fresh(key: str | None = None) -> str:
    if key is None:
        return secrets.token_hex(16)
    if not (isinstance(key, str) and key):
        raise ValueError("the idempotency key must be text, and must not be empty")
    return _header_value("the idempotency key", key)


class Link:
    """A client's settings. It is also the driver's `Host`."""

    def __init__(self, url: str, api_key: str | None, *, timeout: float, patience: float, silence: float) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise ValueError("the service's URL must start with http:// or https://")
        are_numbers = all(isinstance(seconds, int | float) for seconds in (timeout, silence, patience))
        if not (are_numbers and 0 < timeout < math.inf and 0 < silence < math.inf and patience >= 0):
            raise ValueError("timeout and silence must be seconds above 0, and patience 0 or more")
        self.patience = patience
        self.silence = silence
        self.url = url.rstrip("/")
        self.timeout = timeout
        self.headers = {"X-API-Key": _header_value("the API key", api_key)} if api_key else {}
        self.has_socket: Callable[[], bool] = lambda: False

    def now(self) -> float:
        return time.monotonic()

    def chance(self) -> float:
        return random.random()

    def fresh(self) -> str:
        return dicewright.fresh_seed()

    def can_stream(self) -> bool:
        return not self.has_socket()

    def check(self, request: Request) -> None:
        """Before it goes by either door."""
        if request.token:
            _header_value("the token", request.token)

    def document_in(self, outcome: dict[str, Any] | str, request: Request) -> Any:
        """What the socket's outcome of a request means."""
        if outcome == "timed_out":
            raise TimedOut(f"{_name_of(request)} was not answered within {self._seconds_for(request):g} seconds")
        if isinstance(outcome, str):
            raise Unreachable(f"{_name_of(request)} did not get through: the socket was lost")
        status, body = outcome["status"], outcome.get("body")
        if 200 <= status < 300 and isinstance(body, dict):
            return body
        error = _error(_name_of(request), status, body, str(body))
        error.request_id = outcome.get("request_id")
        error.retry_after = _seconds(str(outcome.get("retry_after", "")))
        raise error

    def attempting(self, request: Request) -> AbstractContextManager[dict[str, Any]]:
        """Gives httpx's arguments, and turns its errors into ours."""
        headers = {"Idempotency-Key": request.key} if request.key else {}
        return self._sending(request, headers, self._seconds_for(request))

    def listening(self, step: Listen) -> AbstractContextManager[dict[str, Any]]:
        return self._sending(Request("GET", step.path, token=step.token), {"Accept": "text/event-stream"}, self.silence)

    def _seconds_for(self, request: Request) -> float:
        return self.timeout + (request.wait or 0)

    @contextmanager
    def _sending(self, request: Request, headers: dict[str, str], timeout: float) -> Iterator[dict[str, Any]]:
        url, what = self.url + request.path, _name_of(request)
        headers = self.headers | headers
        if request.token:
            headers["Authorization"] = f"Bearer {request.token}"
        try:
            yield {"method": request.method, "url": url, "json": request.body, "headers": headers, "timeout": timeout}
        except httpx.TimeoutException as error:
            raise TimedOut(f"{what} was not answered within {timeout:g} seconds") from error
        except httpx.RequestError as error:
            raise Unreachable(f"{what} did not get through: {str(error) or type(error).__name__}") from error


def document_of(response: httpx.Response) -> Any:
    if not response.is_success or (document := _object_in(response)) is None:
        raise error_of(response)
    return document


def _name_of(request: Request) -> str:
    return f"{request.method} {request.path.partition('?')[0]}"


def _header_value(what: str, text: str) -> str:
    # Left to httpx, this would look like a broken connection, and the message would repeat the secret.
    if not (text.isascii() and text.isprintable()) or text != text.strip():
        raise ValueError(f"{what} must be printable ASCII, with no line break and no space around it")
    return text


def _object_in(response: httpx.Response) -> Any:
    try:
        document = response.json()
    except (ValueError, RecursionError):
        return None
    return document if isinstance(document, dict) else None


def error_of(response: httpx.Response) -> DicewrightError:
    what = f"{response.request.method} {response.request.url.path}"
    error = _error(what, response.status_code, _object_in(response), response.text)
    error.request_id = response.headers.get("X-Request-ID")
    error.retry_after = _seconds(response.headers.get("Retry-After", ""))
    return error


def _error(what: str, status: int, problem: Any, text: str) -> DicewrightError:
    error: DicewrightError
    if has(problem, {"code": str}):
        error = refusal(problem)
    else:
        error = BadAnswer(f"{what} got a {status} that is not the service's JSON: {text[:120]!r}")
    error.status = status
    return error


def _seconds(retry_after: str) -> float | None:
    try:
        date = parsedate_tz(retry_after)
        seconds = mktime_tz(date) - time.time() if date else float(retry_after)
    except (ValueError, OverflowError):
        return None
    return max(0.0, seconds) if math.isfinite(seconds) else None
