"""How a message quotes the text."""

from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.spans import Span, span_text

_ENDS = 16


def quoted(span: Span, text: str) -> str:
    return f"“{shortened(' '.join(span_text(span, text).split()), _ENDS)}”"
