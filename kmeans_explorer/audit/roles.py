"""What a column can be, and the part that it can play."""

from typing import Literal, NamedTuple

Kind = Literal["number", "category", "identifier", "date", "text", "empty"]
Role = Literal["use", "describe", "ignore", "weight"]
Offer = Literal["categories", "blanks as zero", "weight"]


class Judgement(NamedTuple):
    kind: Kind
    role: Role
    reason: str
    offer: Offer | None = None  # what a person can ask for that would give the column a part in the clustering


MEASUREMENT = Judgement("number", "use", "Measurement")
IDENTIFIER = Judgement("identifier", "ignore", "Identifier")
DATE = Judgement("date", "ignore", "Date or time")
