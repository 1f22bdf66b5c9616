"""Keeps results: a stage's last one, with the inputs that gave it, or one for each table or column."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

Subject = TypeVar("Subject")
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


def once_each(compute: Callable[[Subject], Result]) -> Callable[[Subject], Result]:
    """Keep each result for as long as its column or table lives, and no longer."""
    results: WeakKeyDictionary[Subject, Result] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(subject: Subject) -> Result:
        if subject not in results:
            results[subject] = compute(subject)
        return results[subject]

    return remembered


@once_each
def cache_of(subject: object) -> Cache:
    """It lasts as long as its table or column. Give that to a stage as an aid: as an input, it could never be freed."""
    return Cache()
