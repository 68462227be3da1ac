"""A method is written once, as a task. It blocks on a `Blocking` object, and is awaited on an `Awaited` one."""

import inspect
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from ._driver.steps import T, Task
from ._quick_match import QuickMatch

P = ParamSpec("P")
Result = TypeVar("Result", covariant=True)

# For each method that `call` has made, the `async def` that takes its place on an `Awaited` class.
_awaited: dict[object, Callable[..., Any]] = {}


class Blocking:
    """Its `_runner` is a `Runner`."""


class Awaited:
    """Its `_runner` is an `AsyncRunner`."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        # Mocks and frameworks ask whether a method is a coroutine function, and so awaitable results are not enough.
        super().__init_subclass__(**keywords)
        for name, method in inspect.getmembers_static(cls, inspect.isfunction):
            if method in _awaited:
                setattr(cls, name, _awaited[method])


class Call(Protocol[P, Result]):
    @overload
    def __get__(self, on: Blocking, kind: Any, /) -> Callable[P, Result]: ...
    @overload
    def __get__(self, on: Awaited, kind: Any, /) -> Callable[P, Coroutine[Any, Any, Result]]: ...
    @overload
    def __get__(self, on: None, kind: Any, /) -> Callable[..., Any]: ...


class Iteration(Protocol[P, Result]):
    @overload
    def __get__(self, on: Blocking, kind: Any, /) -> Callable[P, Generator[Result, None, None]]: ...
    @overload
    def __get__(self, on: Awaited, kind: Any, /) -> Callable[P, AsyncGenerator[Result, None]]: ...
    @overload
    def __get__(self, on: None, kind: Any, /) -> Callable[..., Any]: ...


class Telling(Generic[T]):
    """A task that tells values of this type."""

    def __init__(self, task: Task[None]) -> None:
        self.task = task


def call(plan: Callable[Concatenate[Any, P], Task[T]]) -> Call[P, T]:
    return _call(plan, lambda self, task: self._runner.run(task))


def matching(plan: Callable[Concatenate[Any, P], QuickMatch[T]]) -> Call[P, T]:
    """A call that has more to do once its task is cut short."""
    return _call(plan, lambda self, match: self._match(match))


def _call(plan: Callable[Concatenate[Any, P], object], run: Callable[[Any, Any], object]) -> Call[P, Any]:
    @wraps(plan)
    def method(self: Any, *args: P.args, **keywords: P.kwargs) -> Any:
        return run(self, plan(self, *args, **keywords))

    @wraps(plan)
    async def awaited(self: Any, *args: P.args, **keywords: P.kwargs) -> Any:
        return await method(self, *args, **keywords)

    _awaited[method] = awaited
    return cast(Call[P, Any], method)


def iteration(plan: Callable[Concatenate[Any, P], Telling[T]]) -> Iteration[P, T]:
    @wraps(plan)
    def method(self: Any, *args: P.args, **keywords: P.kwargs) -> Any:
        return self._runner.iterate(plan(self, *args, **keywords).task)

    return cast(Iteration[P, T], method)
