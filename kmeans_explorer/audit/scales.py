"""The order of a question's answers, where their words or numbers give it. The words are in answers.toml."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, Literal

from kmeans_explorer.audit.words import folded

_NUMBER = r"\d+(?:[.,]\d+)*"
_LABELLED = re.compile(
    r"[(\[]?(?P<before>[-+]?\d\d?)(?:\.0)?(?:[-–\s.:=)\]]+[^\W\d]\D*|\s*\(\D+\))?|\D+?[\s(!](?P<after>[-+]?\d\d?)\)?"
)
_BETWEEN = re.compile(rf"{_NUMBER}\s*k?\s*(-|–|—|to|bis|a|à)\s*\D?{_NUMBER}")
_BELOW = re.compile(r"^(<|≤|under|less|fewer|below|up to|unter|bis|moins|menos)|or (less|fewer|under|younger)")
_ABOVE = re.compile(r"^(>|≥|over|more|above|über|mehr|plus|más)|\+|(or|and) (more|over|above|older)")


@dataclass(frozen=True)
class Scale:
    answers: tuple[str, ...]  # lowest first
    scores: tuple[float, ...]
    basis: Literal["words", "numbers", "ranges", "given"]

    @classmethod
    def given(cls, answers: Sequence[str]) -> "Scale":
        return cls(tuple(answers), tuple(map(float, range(1, len(answers) + 1))), "given")


def declines(answer: str) -> bool:
    """Such as "Don't know"."""
    return folded(answer) in _vocabulary()["declined"].split("|")


def without_number(answer: str) -> str:
    return re.sub(r"[\W\d]+", " ", answer).strip()


def are_yes_and_no(answers: Sequence[str]) -> bool:
    return set(map(folded, answers)) <= set(_vocabulary()["yes_no"].split("|"))


@lru_cache(maxsize=1000)
def known_scale(answers: tuple[str, ...]) -> Scale | None:
    """None unless every answer has its place. Two need no order. Words and ranges are scored 1, 2, 3 and so on."""
    if len(answers) < 3 or are_yes_and_no(answers):
        return None
    if ranges := _starts_of_ranges(answers):
        return _ranked(answers, ranges, "ranges")
    if numbers := _labelled_numbers(answers):
        scores, ordered = zip(*sorted(zip(numbers, answers, strict=True)), strict=True)
        return Scale(ordered, scores, "numbers")
    phrases = [re.sub("^neither .*", "neutral", folded(answer)) for answer in answers]
    for ladder in _ladders(phrases):
        if all(phrase in ladder for phrase in phrases) and len({ladder[phrase] for phrase in phrases}) > 1:
            return _ranked(answers, [ladder[phrase] for phrase in phrases], "words")
    return None


def _ranked(answers: Sequence[str], places: Sequence[float], basis: Literal["words", "ranges"]) -> Scale:
    steps, ordered = sorted(set(places)), sorted(zip(places, answers, strict=True))
    return Scale(tuple(answer for _, answer in ordered), tuple(steps.index(at) + 1.0 for at, _ in ordered), basis)


def _labelled_numbers(answers: Sequence[str]) -> list[float] | None:
    """Such as "1 - Not at all", "2" and "I love it!+5". "Store 1" and "Store 2" are only names."""
    found = [match for answer in answers if (match := _LABELLED.fullmatch(answer))]
    labels = [label for answer in answers if (label := without_number(answer))]
    if len(found) < len(answers) or not labels or len(set(labels)) < len(labels):
        return None
    numbers = [float(match["before"] or match["after"]) for match in found]
    return numbers if max(numbers) - min(numbers) <= 10 else None


def _starts_of_ranges(answers: Sequence[str]) -> list[float] | None:
    """Such as "None", "Under 8", "8-12" and "21+". They must not overlap, as scores or months of two years would."""
    if not any(_BETWEEN.search(answer) for answer in answers):
        return None
    spans = [span for answer in answers if (span := _span(answer.lower()))]
    ordered = sorted(spans)
    apart = all(first[1] <= second[0] and first != second for first, second in pairwise(ordered))
    return [(low + high) / 2 for low, high in spans] if len(spans) == len(answers) and apart else None


def _span(answer: str) -> tuple[float, float] | None:
    if answer in ("none", "never"):
        return -2e300, -1e300
    typed = re.findall(rf"({_NUMBER})\s*(k\b)?", re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", answer))
    if not 0 < len(typed) <= 2 or any(len(re.findall("[.,]", digits)) > 1 for digits, _ in typed):
        return None
    unit = 1000 if typed[-1][1] else 1
    low, high = (float(digits.replace(",", ".")) * unit for digits, _ in (typed[0], typed[-1]))
    if len(typed) == 1 and _BELOW.search(answer):
        return -1e300, low
    if len(typed) == 1 and _ABOVE.search(answer):
        return low, 1e300
    return (low, high) if low <= high else None


def _ladders(phrases: Sequence[str]) -> Iterator[dict[str, int]]:
    """Each gives the places of all the phrases that it knows."""
    yield from _fixed_ladders()
    degrees = _places(_vocabulary()["degrees"])
    for quality in sorted({word for phrase in phrases for word in phrase.split()[-1:]}):
        ladder = {f"{degree} {quality}".strip(): place for degree, place in degrees.items()}
        yield degrees | ladder | {f"not {quality} at all": 0, "neutral": degrees["moderately"]}


@cache
def _fixed_ladders() -> list[dict[str, int]]:
    vocabulary, ladders = _vocabulary(), []
    for opposites in vocabulary["opposites"]:
        ladder = dict.fromkeys(vocabulary["middle"].split("|"), 0)
        for sign, words in zip((-1, 1), opposites, strict=True):
            for word in words.split("|"):
                for strength, place in _places(vocabulary["strengths"]).items():
                    ladder[f"{strength} {word}".strip()] = ladder[f"{word} {strength}".strip()] = sign * (1 + place)
        ladders.append(ladder)
    return ladders + [_places(steps) for steps in vocabulary["ladders"]]


def _places(steps: Sequence[str]) -> dict[str, int]:
    return {phrase: place for place, step in enumerate(steps) for phrase in step.split("|")}


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("answers.toml").read_text("utf-8"))
