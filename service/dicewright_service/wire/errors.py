"""The one error handler: whatever goes wrong leaves as a problem document."""

import logging

import orjson
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from .problems import MEDIA_TYPE, Problem

log = logging.getLogger("dicewright")

PROBLEM_CODE = "dicewright.problem"


def answer_error(error: Exception) -> Response:
    problem = _as_problem(error)
    request.environ[PROBLEM_CODE] = problem.code
    return Response(orjson.dumps(problem.to_dict()), problem.status, problem.headers, content_type=MEDIA_TYPE)


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, NotFound):
        return Problem("not_found", "there is no such route; /docs lists them")
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        return Problem("method_not_allowed", f"this route takes {allowed}", {"Allow": allowed})
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return Problem("malformed_request", f"the request cannot be served: {error.name.lower()}")
    log.error("a request failed", exc_info=error)
    return Problem("internal_error", "something went wrong in the service")
