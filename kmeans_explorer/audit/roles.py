"""What a column can be, and the part that it can play."""

from typing import Literal

Kind = Literal["number", "category", "identifier", "date", "text", "empty"]
Role = Literal["use", "describe", "ignore", "weight"]
