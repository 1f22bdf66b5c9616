"""The words for one thing that sets a cluster apart: "high income", "older", "many visits", "agrees: I save"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kmeans_explorer.naming.notation import Notation
from kmeans_explorer.naming.speech import is_sentence, together
from kmeans_explorer.tables import DURATION
from kmeans_explorer.wording import shortened


class Trait(NamedTuple):
    level: str  # "high", or "agrees:"; empty when the subject says it all
    subject: str  # "income"


class Adjectives(NamedTuple):
    """The words for the two ends of a kind of quantity."""

    pattern: re.Pattern[str]  # its last group that matches, if it has any, is what remains of the subject
    low: str
    high: str
    middle: str = "medium"


def _adjectives(pattern: str, *words: str) -> Adjectives:
    return Adjectives(re.compile(pattern, re.IGNORECASE), *words)


SPANS = "minutes|hours|days|weeks|months|years"
COUNTED = "orders|visits|purchases|transactions|items|calls|clicks|sessions|children|rooms|logins|claims|reviews|trips"
LONG = _adjectives(r"(?!.*\b(?:of|per)\b).*\b(?:time|duration|tenure|distance|wait|delay)", "short", "long")
SCALES = (
    _adjectives(r"(?:\w+ )?age(?: years)?()", "younger", "older", "medium age"),
    _adjectives(r"(?:year (?:of )?birth|birth ?year|year born)()", "older", "younger", "medium age"),
    _adjectives(r"lat(?:itude)?()", "southern", "northern", "middle latitude"),
    _adjectives(r"(?:lon|lng|longitude)()", "western", "eastern", "middle longitude"),
    _adjectives(rf"(?:{SPANS}) since (?:the )?last (.+)", "recent", "no recent", "less recent"),
    _adjectives(r"(?:number|count) (?:of )?(.{2,}s(?: .+)?)|(.+s) count", "few", "many", "some"),
    _adjectives(rf"(?:\w+ )?(?:{COUNTED})(?: (?:a|per) \w+)?|(?:{SPANS}) \w.+", "few", "many", "some"),
    _adjectives(r"(?:.+ )?(?:size|area|population)", "small", "large"),
    LONG,
)
RECENCY = _adjectives(r"recency()", "recent", "lapsed", "less recent")
TOP_SCORE = 5  # a recency as small as this may be a score, which runs the other way
PLAIN = _adjectives(".*", "low", "high")
YES = {"1", "yes", "y", "true", "t", "ja", "oui", "sí", "si", "sim"}
NO = {"0", "no", "n", "false", "f", "nein", "non", "não"}
MUTE_ANSWERS = {"none", "other", "unknown", "low", "medium", "high", "good", "bad", *YES, *NO}
AGREEMENT = ((r"neither|neutral|undecided", "neutral:"), (r"disagree", "disagrees:"), (r"agree", "agrees:"))


def of_amount(subject: str, notation: Notation, grade: int) -> Trait:
    """`grade` runs from -2, very low, to 2."""
    scales = SCALES if notation.typical <= TOP_SCORE else (*SCALES, RECENCY)
    otherwise = LONG if notation.unit == DURATION else PLAIN
    scale = next((scale for scale in scales if scale.pattern.fullmatch(subject)), otherwise)
    if (match := scale.pattern.fullmatch(subject)) and match.lastindex:
        subject = match[match.lastindex]
    level = scale.middle if not grade else scale.high if grade > 0 else scale.low
    if abs(grade) > 1 and not level.startswith("no "):
        level = f"{'much' if level.endswith('er') else 'far' if level.endswith('ern') else 'very'} {level}"
    return Trait(level, subject) if subject else Trait("", level)


def of_flag(subject: str, holds: bool) -> Trait:
    """Such as "tasty" and "not tasty", but "no internet service"."""
    if is_sentence(subject):
        return Trait("yes:" if holds else "no:", subject)
    verb, thing = re.findall("^(?:(is|has) )?(.*)", subject)[0]
    is_thing = verb == "has" or (not verb and re.search(" |[^su]s$", thing))
    return Trait("" if holds else "no" if is_thing else "not", thing)


def of_answer(question: str, answer: str, very: bool) -> Trait:
    """For the answer on a scale of words that lies nearest to the cluster's mean."""
    for pattern, level in AGREEMENT:
        if re.search(pattern, answer, re.IGNORECASE):
            strongly = very and re.search("strongly|completely|totally", answer, re.IGNORECASE)
            return Trait(f"strongly {level}" if strongly else level, question)
    return Trait(f"{shortened(answer[0].lower() + answer[1:] if answer[1:].islower() else answer)}:", question)


def of_category(subject: str, category: str, share: float) -> Trait:
    if category.lower() in YES | NO and len(category) > 1:
        return of_flag(subject, (category.lower() in YES) == (share > 0.5))
    level = next((word for least, word in ((0.995, ""), (0.5, "mostly"), (0.005, "partly")) if share > least), "not")
    if is_sentence(subject):
        return Trait(f"{level} {shortened(category)}:".lstrip(), subject)
    speaks_for_itself = len(category) > 2 and category[0].isalpha() and category.lower() not in MUTE_ANSWERS
    return Trait(level, shortened(category) if speaks_for_itself else f"{subject} {shortened(category)}")


def in_words(traits: Iterable[Trait]) -> str:
    """Subjects at the same level share it: "High income and spending"."""
    subjects: dict[str, list[str]] = {}
    for level, subject in dict.fromkeys(traits):
        subjects.setdefault(level, []).append(subject)
    phrases = []
    # "Not" comes last, or it would seem to deny all that follows: "not tasty, expensive".
    for level, alike in sorted(subjects.items(), key=lambda item: item[0] == "not"):
        if not level:
            phrases += alike
        elif any(map(is_sentence, alike)):
            phrases.append(f"{level} {'; '.join(alike)}")
        else:
            phrases.append(f"{level} {together(alike, 'or' if level in ('no', 'not') else 'and')}")
    return capitalised(("; " if any(":" in level for level in subjects) else ", ").join(phrases) or "near average")


def capitalised(name: str) -> str:
    """Not if it starts with a word such as pH."""
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
