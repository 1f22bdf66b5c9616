"""A command's words as one line that a shell reads back as the same words."""

import re
import shlex
from collections.abc import Sequence
from typing import Literal

Shell = Literal["posix", "powershell"]

_BARE_IN_POWERSHELL = re.compile(r"--?[a-z][a-z-]*|[A-Za-z_][\w./+-]*|[1-9]\d{0,8}", re.ASCII)
_SINGLE_QUOTES = re.compile("['‘’‚‛]")  # PowerShell takes each of these for one


def quoted_for(shell: Shell, words: Sequence[str]) -> str:
    return shlex.join(words) if shell == "posix" else " ".join(map(_for_powershell, words))


def _for_powershell(word: str) -> str:
    return word if _BARE_IN_POWERSHELL.fullmatch(word) else "'" + _SINGLE_QUOTES.sub(r"\g<0>\g<0>", word) + "'"
