"""One setting: its check, and its forms as a flag and in a link. Its type decides all of them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import inspect

from kmeans_explorer.errors import InputError

Value = TypeVar("Value")

Shape = Literal[
    "switch",  # bool
    "word",  # a string or a number
    "words",  # tuple[str, ...]: --flag A B
    "pairs",  # tuple[tuple[str, X], ...]: --flag NAME=X, repeated
    "lists",  # tuple[tuple[str, ...], ...]: --flag A B, repeated
    "json",
]

# msgspec's words, and a person's.
_PLAIN_WORDS = {
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "True or False",
    "`array`": "a list",
    "of length >=": "whose length is at least",
    "of length <=": "whose length is at most",
    ">=": "of at least",
    "<=": "of at most",
}


def setting(
    default: Value,
    flag: str,
    help: str,
    metavar: str | None = None,
    *,
    names_columns: bool = False,
    spellings: Mapping[str, str] = {},
) -> Value:
    """`names_columns`: the value, each word, or each pair's first half is a column's name. `spellings`: other words."""
    declared = {"flag": flag, "help": help, "metavar": metavar, "names_columns": names_columns, "spellings": spellings}
    return field(default=default, metadata=declared)


@dataclass(frozen=True, eq=False)
class Setting:
    name: str  # of the field, the link parameter and the saved field
    type: Any
    default: Any
    flag: str
    help: str
    metavar: str | None
    names_columns: bool
    spellings: Mapping[str, str]

    @property
    def keyword(self) -> str:
        return self.name if self.shape == "switch" else self.flag.lstrip("-").replace("-", "_")

    @cached_property
    def kind(self) -> inspect.Type:
        """The type, less any None."""
        kind = inspect.type_info(self.type)
        return kind.types[0] if isinstance(kind, inspect.UnionType) else kind

    @property
    def options(self) -> tuple[str, ...]:
        """The words that it can be, if they are fixed."""
        kind = self.kind.item_type if isinstance(self.kind, inspect.VarTupleType) else self.kind
        return tuple(map(str, kind.values)) if isinstance(kind, inspect.LiteralType) else ()

    @cached_property
    def shape(self) -> Shape:
        match self.kind:
            case inspect.BoolType():
                return "switch"
            case inspect.VarTupleType(item_type=inspect.StrType() | inspect.LiteralType()):
                return "words"
            case inspect.VarTupleType(item_type=inspect.TupleType()):
                return "pairs"
            case inspect.VarTupleType(item_type=inspect.VarTupleType(item_type=inspect.StrType())):
                return "lists"
            case inspect.VarTupleType():
                return "json"
        return "word"

    def checked(self, value: Any, called: str | None = None) -> Any:
        """The value in the field's own type. Text may stand for a number, a list for a tuple and a dict for pairs."""
        given = value
        if isinstance(value, str) and self.shape == "words":
            value = [value]
        elif isinstance(value, str) and (self.options or self.spellings) and len(value) > 1:
            value = self.spellings.get(value.lower(), value.lower())
        elif isinstance(value, Mapping):
            value = [(name, each) for name, some in value.items() for each in _as_list(some)]
        try:
            if self.shape == "pairs" and self._pairs_hold_text and isinstance(value, list | tuple):
                value = [(name, str(each)) for name, each in value]
            return msgspec.convert(msgspec.to_builtins(value, enc_hook=_plain), self.type, strict=False)
        except (msgspec.ValidationError, TypeError, ValueError) as error:
            raise InputError(f"{called or self.name} cannot be {repr(given)[:80]}. {self._wanted(error)}.") from error

    def from_flag(self, typed: Any) -> Any:
        """`typed` is what the argument parser collected."""
        try:
            if self.shape == "json":
                typed = json.loads(typed)
            elif self.shape == "pairs":
                typed = [json.loads(pair) if pair.startswith('["') else _split(pair) for pair in typed]
        except ValueError as error:
            raise InputError(f"{self.flag} should look like {self.metavar}.") from error
        return self.checked(typed, self.flag)

    def as_flag(self, value: Any) -> list[str]:
        match self.shape:
            case "switch":
                return [self.flag.replace("--", "--no-") if self.default is None and not value else self.flag]
            case "words":
                return self._with(*value)
            case "lists":
                return [word for words in value for word in self._with(*words)]
            case "pairs":
                return [word for pair in value for word in self._with(_joined(*pair))]
            case "json":
                return self._with(json.dumps(value, separators=(",", ":")))
        readable = {meaning: word for word, meaning in reversed(list(self.spellings.items())) if len(meaning) == 1}
        return self._with(readable.get(value, str(value)))

    def from_link(self, text: str) -> Any:
        """Single words go into an address as they are, and all else as JSON."""
        try:
            return self.checked(text if self.shape == "word" else json.loads(text))
        except json.JSONDecodeError as error:
            raise InputError(f"{self.name} cannot be {text!r}.") from error

    def as_link(self, value: Any) -> str:
        return str(value) if self.shape == "word" else json.dumps(value, separators=(",", ":"), ensure_ascii=False)

    def _wanted(self, error: Exception) -> str:
        if self.options:
            return f"Choose from {', '.join(map(repr, self.options))}"
        if self.spellings:
            return f"Choose from {', '.join(map(repr, self.spellings))}"
        if self.shape == "pairs" and "`float`" not in str(error):  # a wrong number is better told its range
            return f"Each should look like {self.metavar}"
        wanted = re.sub(r" \| null|, got .*| - at .*", "", str(error))
        for term, plain in _PLAIN_WORDS.items():
            wanted = wanted.replace(term, plain)
        return wanted

    @property
    def _pairs_hold_text(self) -> bool:
        match self.kind:
            case inspect.VarTupleType(item_type=inspect.TupleType(item_types=(_, inspect.StrType()))):
                return True
        return False

    def _with(self, *words: str) -> list[str]:
        if any(word.startswith("-") for word in words):
            if self.shape == "lists":  # a space keeps the word from being taken for a flag
                return [self.flag, *(f" {word}" if word.startswith("-") else word for word in words)]
            return [f"{self.flag}={word}" for word in words]
        return [self.flag, *words] if words else []


def _plain(value: Any) -> Any:
    """Of numpy's and pandas' types."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"It is a {type(value).__name__}")
    return value.tolist()


def _as_list(some: Any) -> Sequence[Any]:
    return some if isinstance(some, list | tuple) else [some]


def _split(pair: str) -> tuple[str, str]:
    name, value = pair.rsplit("=", 1)
    return name, value


def _joined(name: str, value: object) -> str:
    text = repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
    return json.dumps([name, value]) if "=" in text or name.startswith('["') else f"{name}={text}"
