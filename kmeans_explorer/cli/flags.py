"""Declared settings as flags, and parsed flags as settings."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Collection
from typing import Any, TypeVar

from kmeans_explorer.settings import Declared, Setting, declared

Kind = TypeVar("Kind", bound=Declared)


def add_flags(parser: ArgumentParser, title: str, kind: type[Declared], omit: Collection[str] = ()) -> None:
    group = parser.add_argument_group(title)
    for setting in declared(kind):
        if setting.name not in omit:
            has_default = setting.shape == "word" and setting.default is not None
            help = setting.help + (f"; default: {setting.default}" if has_default else "")
            group.add_argument(setting.flag, dest=setting.name, default=SUPPRESS, help=help, **_how_typed(setting))


def from_flags(kind: type[Kind], flags: Namespace) -> Kind:
    return kind(
        **{each.name: each.from_flag(getattr(flags, each.name)) for each in declared(kind) if each.name in flags}
    )


def _how_typed(setting: Setting) -> dict[str, Any]:
    if setting.shape == "switch":
        if setting.default is None:
            return {"action": BooleanOptionalAction}
        return {"action": "store_const", "const": not setting.default}
    collecting: dict[str, dict[str, str]] = {
        "words": {"action": "extend", "nargs": "+"},
        "pairs": {"action": "append"},
        "lists": {"action": "append", "nargs": "+"},
    }
    return {"metavar": setting.metavar or "|".join(setting.options), **collecting.get(setting.shape, {})}
