"""What a column's name suggests. The words themselves are in words.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

_TOPICS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
_PLACES = {"names": "^{}$", "words": r"\b{}\b", "parts": "{}", "endings": "{}$"}


@lru_cache(maxsize=10_000)
def folded(name: str) -> str:
    """Lower-case words without accents, one space between them: "Código_Postal" is "codigo postal"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(re.findall(r"[^\W_]+|#", bare))


def suggests(name: str, topic: str) -> re.Match[str] | None:
    """`topic` is a heading in words.toml."""
    return _pattern(topic).search(folded(name))


@cache
def _pattern(topic: str) -> re.Pattern[str]:
    entries = _TOPICS[topic]
    listed = [place.format(_any_of(entries[key])) for key, place in _PLACES.items() if key in entries]
    written = [
        re.sub(r"\{([a-z]+)\}", lambda name: _any_of(_TOPICS["lists"][name[1]]), pattern)
        for pattern in entries.get("patterns", ())
    ]
    return re.compile("|".join(listed + written))


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"
