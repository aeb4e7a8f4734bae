"""Word links in the Pharaoh notation, and the tokens that they count."""

from collections.abc import Iterable, Sequence


def links_line(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{i}-{j}" for i, j in sorted(links)) + "\n"


def tokens_line(source: Sequence[str], target: Sequence[str]) -> str:
    return f"{' '.join(source)} ||| {' '.join(target)}\n"
