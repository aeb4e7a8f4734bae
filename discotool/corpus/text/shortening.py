"""Shortens a text for display without an ellipsis, since that stands for a gap in a span."""

from discotool.corpus.text.characters import whole_letters
from discotool.corpus.text.spans import Piece

_CONTEXT = 24


def shortened(text: str, kept: int) -> str:
    """Returns the first and the last `kept` characters, with the number of those left out between them."""
    left_out = len(text) - 2 * kept
    marker = f" [+{left_out}] "
    if left_out <= len(marker):
        return text
    return text[:kept] + marker + text[kept + left_out :]


def in_context(text: str, piece: Piece) -> str:
    """Returns the piece in brackets, on one line, with a few whole words on each side."""
    start, end = piece
    first, last = whole_letters((max(0, start - _CONTEXT), end + _CONTEXT), text)
    before = text[first:start]
    after = text[end:last]
    if start > _CONTEXT:
        before = before.partition(" ")[2] or before
    if end + _CONTEXT < len(text):
        after = after.rpartition(" ")[0] or after
    return " ".join(f"{before}[{text[start:end]}]{after}".split())
