"""What a column's name suggests. The words themselves are in words.toml."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

_TOPICS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


@lru_cache(maxsize=10_000)
def folded(name: str) -> str:
    """Lower-case words without accents, one space between them: "Código_Postal" is "codigo postal"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(re.findall(r"[^\W_]+|#", bare))


def suggests(name: str, topic: str) -> bool:
    """`topic` is a heading in words.toml."""
    return _vocabulary(topic).fits(folded(name))


@dataclass(frozen=True)
class _Vocabulary:
    names: frozenset[str]
    words: frozenset[str]
    parts: tuple[str, ...]
    endings: tuple[str, ...]
    pattern: re.Pattern[str] | None

    def fits(self, name: str) -> bool:
        if name in self.names or name.endswith(self.endings) or not self.words.isdisjoint(name.split()):
            return True
        return any(map(name.__contains__, self.parts)) or bool(self.pattern and self.pattern.search(name))


@cache
def _vocabulary(topic: str) -> _Vocabulary:
    entries = _TOPICS[topic]
    names, words, parts, endings = (entries.get(key, "").split() for key in ("names", "words", "parts", "endings"))
    pattern = re.sub(r"\{([a-z]+)\}", _any_of_list, "|".join(entries.get("patterns", ())))
    compiled = re.compile(pattern) if pattern else None
    return _Vocabulary(frozenset(names), frozenset(words), tuple(parts), tuple(endings), compiled)


def _any_of_list(name: re.Match[str]) -> str:
    return f"(?:{'|'.join(_TOPICS['lists'][name[1]].split())})"
