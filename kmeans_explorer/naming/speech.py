"""Column names as they would stand in a sentence: "Annual_Income (k$)" is "annual income"."""

import re
from collections import Counter
from collections.abc import Sequence

from kmeans_explorer.wording import shortened

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Not after a lone letter, which would split pH and mRNA.
CAMEL_JOINT = re.compile(r"(?<=[^\W\d_][a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
WORD_BREAK = re.compile(r"\s+|(?<!\d)_+|_+(?!\d)|(?<=[^\W\d_])\.(?=[^\W\d_])")
TRAILING_UNIT = re.compile(r"( in)? ([mck]?[mg]|ml|ms|secs?|lbs?|ft|kwh|mph|pct|usd|eur|gbp|k?[$€£]|%)$", re.IGNORECASE)


def spoken_names(columns: Sequence[str]) -> dict[str, str]:
    """Columns that differ only in what is dropped keep their names."""
    said = {name: shortened(spoken(name)) for name in columns}
    uses = Counter(said.values())
    return {name: words if words and uses[words] == 1 else " ".join(name.split()) for name, words in said.items()}


def spoken(name: str) -> str:
    words = WORD_BREAK.split(CAMEL_JOINT.sub(" ", BRACKETED.sub(" ", name)))
    if len(words) > 1 and words[0] == "x" and name.startswith("x."):  # R's prefix for the columns of a matrix
        del words[0]
    shouted = name.isupper() and any(word.isalpha() and len(word) > 5 for word in words)
    # A capital means something in GDP, pH or F1, and nothing in Income or ANNUAL_INCOME.
    words = [
        word.lower() if shouted or (word[1:].islower() and word.istitle() and word.isalpha()) else word
        for word in words
        if word
    ]
    return TRAILING_UNIT.sub("", " ".join(words))
