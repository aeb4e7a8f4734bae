"""Shortens a text for display without an ellipsis, since that stands for a gap in a span."""


def shortened(text: str, kept: int) -> str:
    """Returns the first and the last `kept` characters, with the number of those left out between them."""
    left_out = len(text) - 2 * kept
    marker = f" [+{left_out}] "
    if left_out <= len(marker):
        return text
    return text[:kept] + marker + text[kept + left_out :]
