"""Divides the text of a multiword, such as Portuguese “do” for “de o”, between its words."""

from collections.abc import Sequence
from unicodedata import normalize


def as_written(
    lines: Sequence[str], rows: Sequence[int], forms: Sequence[str], spaced: Sequence[bool]
) -> tuple[list[str], list[bool]]:
    """Returns each word's letters in the text, and whether a space follows it.

    `rows` are indices in `lines`.
    """
    parts, spaces = list(forms), list(spaced)
    for first, row in enumerate(rows):
        columns = lines[row - 1].split("\t") if row else [""]
        low, dash, high = columns[0].partition("-")
        if not (dash and low.isdigit() and high.isdigit()):
            continue
        end = first + int(high) - int(low) + 1
        if first < end <= len(rows) and (shares := _shares(columns[1], forms[first:end])):
            parts[first:end] = shares
            spaces[first:end] = [False] * (end - first - 1) + ["SpaceAfter=No" not in columns[9]]
    return parts, spaces


def _shares(written: str, forms: Sequence[str]) -> list[str]:
    """Divides `written` into one part per form.

    Returns an empty list if it cannot, as with too few letters.
    """
    # “à” stands for “a a”, so it is decomposed and the second word gets the accent.
    rest = written if len(written) >= len(forms) else normalize("NFD", written)
    if len(rest) < len(forms) or not rest.strip("_") or rest.split() != [rest]:
        return []
    shares = []
    for number, form in enumerate(forms[:-1], start=1):
        later = forms[number:]
        size = len(form) if rest.lower().startswith(form.lower()) else len(rest) - sum(map(len, later))
        size = max(1, min(size, len(rest) - len(later)))
        shares.append(rest[:size])
        rest = rest[size:]
    return [*shares, rest]
