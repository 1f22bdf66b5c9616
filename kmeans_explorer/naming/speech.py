"""Column names as they would stand in a sentence: "Annual_Income (k$)" is "annual income"."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from kmeans_explorer.wording import LONGEST_LABEL, shortened_apart

BRACKETED = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
# Not after a lone letter, which would split pH and mRNA, nor before one with a digit, as in maxO3.
CAMEL_JOINT = re.compile(r"(?<=[^\W\d_][a-zà-ÿ])(?=[A-Z](?!\d))|(?<=[A-Z])(?=[A-Z][a-z]{2})")
WORD_BREAK = re.compile(r"\s+|(?<=[^\W\d_]{2})_+|_+(?!\d)|(?<=[^\W\d_])\.(?=[^\W\d_])")
TRAILING_UNIT = re.compile(r"( in)? ([mck]?[mg]|ml|ms|secs?|lbs?|ft|kwh|mph|pct|usd|eur|gbp|k?[$€£]|%)$", re.IGNORECASE)
CAPITALISED = re.compile(r"[^\W\d_][^\W\d_A-Z]+([/&-][^\W\d_][^\W\d_A-Z]+)*")
ABBREVIATIONS = {
    "amt": "amount",
    "avg": "average",
    "bal": "balance",
    "cnt": "count",
    "freq": "frequency",
    "mnt": "amount",
    "prods": "products",
    "qty": "quantity",
    "temp": "temperature",
    "tot": "total",
    "trx": "transactions",
    "txn": "transactions",
    "txns": "transactions",
    "yrs": "years",
}
# Names are often written heading first, and spoken the other way round.
REWORDINGS = (
    (re.compile(r"(?:amount spent|spent|spend|spending|amount)(?: on)? (?!of )(.+[^s]s)"), r"spending on \1"),
    (re.compile("monetary"), "monetary value"),
    (re.compile(r"(total )?(amount spent|spent|spend)"), r"\1spending"),
    (re.compile(r"(?:num|nb|n|#|no\.|no(?= of)) (?:of )?(.+[^s]s(?: .+)?)"), r"number of \1"),
    (re.compile(r"(.+) (female|male|urban|rural|total|mean|average|median)"), r"\2 \1"),
    (re.compile(r"(.+[^s]s) (day|week|month|year)"), r"\1 a \2"),
)
QUESTION_NUMBER = re.compile(r"^(Q\w{0,2}\d+\w?|\d+\w?(?=[.):]))[.):\s_-]+(?=\S+\s)", re.IGNORECASE)
GRID_ITEM = re.compile(r".+(?:\[(.+)\]|[?:.] +- +(.+))")  # a survey tool's "How far do you agree? [I compare prices]"
LONGEST_QUESTION = 48


def spoken_names(columns: Sequence[str]) -> dict[str, str]:
    """Columns that differ only in what is dropped keep their names."""
    said = [spoken(name) for name in columns]
    uses = Counter(said)
    said = [words if words and uses[words] == 1 else name for name, words in zip(columns, said, strict=True)]
    cut, longer = shortened_apart(said, LONGEST_LABEL + 4), shortened_apart(said, LONGEST_QUESTION)
    return {name: (longer if is_sentence(said[at]) else cut)[at] for at, name in enumerate(columns)}


def spoken(name: str) -> str:
    item = GRID_ITEM.fullmatch(name.strip())
    question = QUESTION_NUMBER.sub("", (item[1] or item[2]) if item and len(name.split()) > 4 else name).strip()
    if is_sentence(question):
        return question.removesuffix(".")
    outside, inside = BRACKETED.sub(" ", question), BRACKETED.search(question)
    if inside and len(outside.strip()) == 1 and 6 < len(explained := inside[0][1:-1]) <= LONGEST_LABEL:
        outside = explained  # "F (purchase frequency)"
    phrase = TRAILING_UNIT.sub("", " ".join(_words(outside)))
    for pattern, reworded in REWORDINGS:
        if match := pattern.fullmatch(phrase):
            phrase = match.expand(reworded)
    return phrase


def is_sentence(text: str) -> bool:
    """A survey's question or statement, which is quoted as it stands."""
    words = text.split()
    return len(words) > 1 and (text.endswith("?") or words[0] in ("I", "I'm", "My", "We") or len(words) > 5)


def together(subjects: Sequence[str], joint: str) -> str:
    """Words that all share are said once: "petal length and width", or "web and store purchases"."""
    if len(subjects) == 1:
        return subjects[0]
    first, *middle, last = phrases = [subject.split(" ") for subject in subjects]
    room = min(map(len, phrases)) - 1
    start = min(room, _shared_words(phrases))
    end = min(room - start, _shared_words([words[::-1] for words in phrases]))
    kept = [first[: len(first) - end], *(words[start : len(words) - end] for words in middle), last[start:]]
    *others, final = (" ".join(words) for words in kept)
    return f"{', '.join(others)} {joint} {final}"


def _shared_words(phrases: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*phrases, strict=False))))


def _words(name: str) -> list[str]:
    words = [word for word in WORD_BREAK.split(CAMEL_JOINT.sub(" ", name)) if word]
    if len(words) > 1 and words[0] == "x" and name.startswith("x."):  # R's prefix for the columns of a matrix
        del words[0]
    shouted = name.isupper() and any(word.isalpha() and len(word) > 5 for word in words)
    # A capital means something in GDP, pH or F1, and nothing in Income or ANNUAL_INCOME.
    words = [word.lower() if shouted or CAPITALISED.fullmatch(word) else word for word in words]
    return [ABBREVIATIONS.get(word, word) for word in words]
