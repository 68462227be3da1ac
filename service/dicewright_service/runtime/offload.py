"""CPU-heavy work runs in child processes, so that it holds up none of a gevent worker's requests or streams.

The children are long-lived and the last one used goes first, so whatever they cache stays warm. They talk over
plain pipes, which gevent can wait on and `multiprocessing`'s cannot, and each ends when its pipe closes.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeVar

from .logs import FailedElsewhere, stack_of

T = TypeVar("T")

MOST_CHILDREN = 4
PATIENCE = 20  # seconds that work may wait for a child

_turns = threading.BoundedSemaphore(MOST_CHILDREN)
_idle: list["subprocess.Popen[bytes]"] = []
_in_child = False


class Busy(Exception):
    """There is too much work waiting to take on more."""


class NeedsChild(Exception):
    """Work that was begun in a worker has turned out to be heavy."""


def require_child() -> None:
    if not _in_child:
        raise NeedsChild


def run(function: Callable[..., T], *arguments: object, expected: tuple[type[Exception], ...] = ()) -> T:
    """`function(*arguments)` in a child. All must be picklable. An `expected` error that it raises is raised here."""
    if not _turns.acquire(timeout=PATIENCE):
        raise Busy("too much heavy work is waiting")
    try:
        value, error = _ask(pickle.dumps((function, arguments, expected)))
    finally:
        _turns.release()
    if error:
        raise error
    return value  # type: ignore[no-any-return]


def _ask(question: bytes) -> Any:
    child = _take_child()
    assert child.stdin
    assert child.stdout
    try:
        _send(child.stdin, question)
        answer = pickle.loads(_receive(child.stdout))
    except BaseException as error:
        child.kill()
        child.wait()
        if isinstance(error, OSError | EOFError):
            raise Busy("the process that had this work ended, perhaps for lack of memory") from None
        raise
    _idle.append(child)
    return answer


def _take_child() -> "subprocess.Popen[bytes]":
    while _idle:
        if (child := _idle.pop()).poll() is None:
            return child
    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-c", f"import {__name__} as offload; offload._serve()"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | one_thread)


def _serve() -> None:
    global _in_child
    _in_child = True
    # Ctrl-C and a service manager signal the whole group, and the worker still has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.nice(5)
    # A long game is a great many objects and few cycles. Looking through them often would cost more the longer it is.
    gc.set_threshold(20_000)
    # A stray print in somebody's game must not end up among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    try:
        while True:
            _send(answers, _answer(_receive(sys.stdin.buffer)))
    except (EOFError, BrokenPipeError):
        os._exit(0)


def _answer(question: bytes) -> bytes:
    expected: tuple[type[Exception], ...] = ()
    try:
        function, arguments, expected = pickle.loads(question)
        return pickle.dumps((function(*arguments), None))
    except expected as error:
        return pickle.dumps((None, error))
    except MemoryError:
        return pickle.dumps((None, MemoryError()))
    except Exception as error:
        return pickle.dumps((None, FailedElsewhere(stack_of(error))))


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    message = pipe.read(size)
    if not message or len(message) < size:
        raise EOFError
    return message
