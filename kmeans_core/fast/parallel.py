"""One extra thread. numpy releases the interpreter lock only inside each call, so more would mostly wait."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Helper:
    """The thread starts when it is first needed, and ends when this object is dropped."""

    def __init__(self) -> None:
        self.pool = ThreadPoolExecutor(1)

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Do the first item on the calling thread while the helper does the others."""
        others = [self.pool.submit(work, item) for item in items[1:]]
        return [work(items[0]), *(other.result() for other in others)]
