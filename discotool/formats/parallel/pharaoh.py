"""Word links in the Pharaoh notation, and the tokens that they count."""

import re
from collections.abc import Iterable, Sequence

from discotool.corpus.errors import DiscotoolError

# 3p4 and 3?4 are possible links.
_LINK = re.compile(r"(\d{1,9})[-pP?](\d{1,9})")


def read_line(line: str, where: str) -> list[tuple[int, int]]:
    found = [(part, _LINK.fullmatch(part)) for part in line.split()]
    if wrong := [part for part, link in found if not link]:
        raise DiscotoolError(f"{where}: “{wrong[0][:30]}” is not a link such as 3-4.")
    return [(int(link[1]), int(link[2])) for _, link in found if link]


def links_line(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{i}-{j}" for i, j in sorted(links)) + "\n"


def tokens_line(source: Sequence[str], target: Sequence[str]) -> str:
    return f"{' '.join(source)} ||| {' '.join(target)}\n"
