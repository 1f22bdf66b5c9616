"""What a person should know about a result. A note is a record of facts; only pages, reports and terminals word it."""

from abc import ABC, abstractmethod


class Note(ABC):
    """The base of small frozen dataclasses. Code that needs to tell notes apart looks at their types and fields."""

    @abstractmethod
    def __str__(self) -> str:
        """One plain sentence. It may hold users' text."""
