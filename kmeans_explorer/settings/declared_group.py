"""Settings that go together, as one frozen dataclass."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import Field, fields, replace
from functools import cache
from typing import Any, ClassVar, Self, get_type_hints

from kmeans_explorer.settings.column_names import alike, columns_meant
from kmeans_explorer.settings.declaration import Setting


class Declared:
    """The base of a frozen dataclass whose fields are all made by `setting`."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __post_init__(self) -> None:
        for each in declared(type(self)):
            if (value := getattr(self, each.name)) is not each.default:
                object.__setattr__(self, each.name, each.checked(value))

    def changes(self) -> Iterator[tuple[Setting, Any]]:
        """Each setting that is not at its default, with its value."""
        for each in declared(type(self)):
            if (value := getattr(self, each.name)) != each.default:
                yield each, value

    def as_flags(self) -> list[str]:
        return [word for each, value in self.changes() for word in each.as_flag(value)]

    def as_keywords(self) -> dict[str, Any]:
        return {each.keyword: value for each, value in self.changes()}

    def as_link(self) -> dict[str, str]:
        return {each.name: each.as_link(value) for each, value in self.changes()}

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """Other keywords are passed over."""
        given = (each for each in declared(cls) if each.keyword in keywords)
        return cls(**{each.name: each.checked(keywords[each.keyword], each.keyword) for each in given})

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> Self:
        return cls(**{each.name: each.from_link(link[each.name]) for each in declared(cls) if each.name in link})

    def updated(self, changes: Self) -> Self:
        """With all that `changes` sets. Lists of columns and the like are added to."""
        merged = {}
        for each, value in changes.changes():
            adds = each.default == () and each.shape != "json"
            merged[each.name] = tuple(dict.fromkeys((*getattr(self, each.name), *value))) if adds else value
        return replace(self, **merged)

    def spelled_as(self, names: Sequence[str]) -> Self:
        """With each column that it names spelled as in `names`. One that is not there is refused."""
        exact = set(names)
        return self._respelled(lambda typed: [typed] if typed in exact else columns_meant(typed, names))

    def within(self, names: Sequence[str]) -> Self:
        """Like `spelled_as`, but what it says of a column that is not there is dropped."""
        exact = set(names)
        return self._respelled(lambda typed: [typed] if typed in exact else alike(typed, names)[:1])

    def _respelled(self, meant: Callable[[str], list[str]]) -> Self:
        spelled: dict[str, Any] = {}
        for each, value in self.changes():
            if each.names_columns and each.shape == "word":
                spelled[each.name] = next(iter(meant(value)), None)
            elif each.names_columns and each.shape == "pairs":
                spelled[each.name] = [(name, other) for typed, other in value for name in meant(typed)]
            elif each.names_columns:
                spelled[each.name] = list(dict.fromkeys(name for typed in value for name in meant(typed)))
        return replace(self, **spelled)


def declared(kind: type[Declared]) -> tuple[Setting, ...]:
    return _declared(kind)  # type: ignore[arg-type]  # mypy doubts that a class can be hashed


@cache
def _declared(kind: type[Declared]) -> tuple[Setting, ...]:
    types = get_type_hints(kind, include_extras=True)
    return tuple(Setting(each.name, types[each.name], each.default, **each.metadata) for each in fields(kind))
