"""Keeps each stage's last result, with the inputs that gave it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Result = TypeVar("Result")


class Kept(NamedTuple):
    inputs: tuple[Any, ...]
    result: Any


class Cache:
    """Settings are compared by value. Tables, Features and Runs never change, and are compared by identity."""

    def __init__(self) -> None:
        self._kept: dict[Callable[..., Any], Kept] = {}

    def __call__(self, stage: Callable[..., Result], *inputs: Any, **aids: Any) -> Result:
        """`stage(*inputs, **aids)`. The aids, such as a progress callback, must not bear on the result."""
        kept = self._kept.get(stage)
        if kept is None or kept.inputs != inputs:
            kept = self._kept[stage] = Kept(inputs, stage(*inputs, **aids))
        return kept.result

    def last(self, stage: Callable[..., Any]) -> Kept | None:
        return self._kept.get(stage)
