"""Makes an argument of the words that an annotator has selected."""

from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span, without


def selected_argument(selected: Span, signal: Span, outline: Outline, *, inside: bool) -> Span:
    """Returns the selection without the connective that opens it, unless the scheme puts that `inside`."""
    if inside or not signal or signal[0][0] != selected[0][0]:
        return selected
    return argument_without(selected, signal[:1], outline) or selected


def argument_without(argument: Span, cut: Span, outline: Outline) -> Span:
    """Returns what is left of an argument without `cut`, with no punctuation at its edges."""
    return tuple(filter(None, map(outline.content, without(argument, cut))))
