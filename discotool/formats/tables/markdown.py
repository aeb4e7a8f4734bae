"""Writes Markdown, escaping users' text so that it is not read as markup."""

import re
from collections.abc import Sequence


def escaped(text: str) -> str:
    return re.sub(r"[\\|*_`<\[&~]", r"\\\g<0>", " ".join(text.split()))


def table(rows: Sequence[Sequence[str]], sides: Sequence[str] | None = None) -> str:
    """Returns a table headed by the first row. `sides` has "left" or "right" for each column."""
    from tabulate import tabulate

    header, *body = ([escaped(cell) for cell in row] for row in rows)
    return tabulate(body, header, "pipe", disable_numparse=True, colalign=sides)
