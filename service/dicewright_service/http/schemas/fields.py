"""Marshmallow's fields, made strict and made to speak as the rules do.

Its own `Integer` takes 2.9 and "3", and its `Boolean` takes "yes".
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import marshmallow
from marshmallow import ValidationError, fields, validate

from dicewright.host import MOST_SEED_BYTES, escape, mismatch, out_of_range, seed_defect, unknown, whole

from ..problems import Problem

MOST_ERRORS = 20


class Schema(marshmallow.Schema):
    """An answer, or a part of one. Clients must ignore fields that they do not know, so it is not closed."""

    class Meta:
        unknown = marshmallow.EXCLUDE


class RequestSchema(marshmallow.Schema):
    """A request. An unknown field is refused, and `null` is the same as leaving a field out."""

    class Meta:
        unknown = marshmallow.RAISE

    @marshmallow.pre_load
    def _known_and_present(self, data: object, **_: object) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise ValidationError(mismatch("an object", data))
        present = {name: value for name, value in data.items() if value is not None}
        for name in present:
            if name not in self.fields:
                raise ValidationError({f"/{escape(name)}": [unknown("field", name, self.fields)]})
        # Go writes an empty list as null.
        return {name: [] for name in _required_lists(type(self))} | present


class FrequentRequest(RequestSchema):
    """One that comes with each move. It has no hooks or defaults, and its fields are this module's or built on them.

    So a sound one needs only its fields' own checks, and not marshmallow's machinery, which costs a fifth of a move.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._required = {name for name, field in self.fields.items() if field.required}

    def load(self, data: Any, **options: Any) -> Any:
        try:
            loaded = {}
            for name, value in data.items():
                if value is not None:
                    field = self.fields[name]
                    loaded[name] = value = field._deserialize(value, name, data)
                    for check in field.validators:
                        check(value)
            if self._required <= loaded.keys():
                return loaded
        except (AttributeError, KeyError, ValidationError):
            pass
        return super().load(data, **options)  # which says all that is wrong


class _Described:
    """Takes the description first, since every field has one."""

    def __init__(self, about: str = "", *args: Any, example: object = None, **kwargs: Any) -> None:
        kwargs["error_messages"] = {"required": "is required", "null": "must not be null"}
        metadata: dict[str, object] = {"description": about} if about else {}
        metadata |= {} if example is None else {"examples": [example]}
        super().__init__(*args, metadata=metadata | kwargs.pop("metadata", {}), **kwargs)  # type: ignore[call-arg]


class Integer(_Described, fields.Integer):
    def __init__(self, about: str = "", low: int | None = None, high: int | None = None, **kwargs: Any) -> None:
        if low is not None and high is not None:
            kwargs["validate"] = validate.Range(low, high, error=out_of_range(low, high))
        super().__init__(about, **kwargs)

    def _deserialize(self, value: object, *_: object, **__: object) -> int:
        if (number := whole(value)) is None:
            raise ValidationError(mismatch("a whole number", value))
        return number


class Number(_Described, fields.Float):
    """For answers only."""

    def __init__(self, about: str = "", **kwargs: Any) -> None:
        super().__init__(about, metadata={"format": "double"}, **kwargs)


class Boolean(_Described, fields.Boolean):
    def _deserialize(self, value: object, *_: object, **__: object) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(mismatch("true or false", value))
        return value


class Text(_Described, fields.String):
    def _deserialize(self, value: object, *_: object, **__: object) -> str:
        if not isinstance(value, str):
            raise ValidationError(mismatch("text", value))
        return value


class Choice(Text):
    """One of a few names. The spec lists them in words and not as an enum, so that more can be added."""

    def __init__(self, about: str, kind: str, choices: tuple[str, ...], **kwargs: Any) -> None:
        def check(value: str) -> None:
            if value not in choices:
                raise ValidationError(unknown(kind, value, choices))

        listed = ", ".join(f"`{choice}`" for choice in choices)
        super().__init__(f"{about} One of {listed}.", example=choices[0], validate=check, **kwargs)


class Seed(_Described, fields.String):
    def __init__(self, about: str = "", **kwargs: Any) -> None:
        super().__init__(about, validate=validate.Length(1, MOST_SEED_BYTES), **kwargs)

    def _deserialize(self, value: Any, *_: object, **__: object) -> Any:
        if defect := seed_defect(value):
            raise ValidationError(defect)
        return value


class Nested(_Described, fields.Nested):
    """An object that its own schema parses."""


class List(_Described, fields.List[Any]):
    """A list whose items their own field parses."""

    def __init__(self, about: str, item: fields.Field[Any], most: int | None = None, **kwargs: Any) -> None:
        self.most = most
        super().__init__(about, item, metadata={} if most is None else {"maxItems": most}, **kwargs)

    def _deserialize(self, value: object, *args: Any, **kwargs: Any) -> list[Any]:
        if value == {}:  # Lua's empty list
            return []
        if not isinstance(value, list):
            raise ValidationError(mismatch("a list", value))
        if self.most is not None and len(value) > self.most:
            raise ValidationError(f"must have length {self.most} at most, not {len(value)}")
        return super()._deserialize(value, *args, **kwargs)


class Document(_Described, fields.Nested):
    """An object that its schema only describes. The rules check it, as they must for embedders anyway."""

    def _deserialize(self, value: Any, *_: object, **__: object) -> Any:
        return value


class Object(_Described, fields.Dict):
    """Any object. It is not read here."""

    def __init__(self, about: str) -> None:
        super().__init__(about, metadata={"additionalProperties": True})


class Documents(_Described, fields.List[Any]):
    """A list that the rules check."""

    def _deserialize(self, value: Any, *_: object, **__: object) -> Any:
        return value


def load(schema: type[RequestSchema], document: Any) -> dict[str, Any]:
    """Parse a request, or raise an `invalid_request` problem that points at each wrong field."""
    try:
        loaded: dict[str, Any] = _instance(schema).load(document)
    except ValidationError as error:
        raise Problem.in_body("invalid_request", list(_flatten(error.messages, ""))[:MOST_ERRORS]) from None
    return loaded


@cache
def _required_lists(schema: type[RequestSchema]) -> list[str]:
    return [name for name, field in _instance(schema).fields.items() if isinstance(field, Documents) and field.required]


@cache
def _instance(schema: type[RequestSchema]) -> RequestSchema:
    return schema()


def _flatten(messages: object, pointer: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for name, inner in messages.items():
            # An unknown name arrives as a ready-made step, so that none can pass for marshmallow's "_schema".
            step = "" if name == "_schema" else name if str(name).startswith("/") else f"/{name}"
            yield from _flatten(inner, pointer + step)
    elif isinstance(messages, list):
        yield from ((pointer, str(message)) for message in messages)
