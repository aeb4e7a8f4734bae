"""Comparing words whatever their letter case, and however their accents are encoded."""

from unicodedata import normalize


def composed(text: str) -> str:
    """Returns the text in NFC: each letter and its accents as one character, where Unicode has one."""
    return normalize("NFC", text)


def lower_case(text: str) -> str:
    return _lower(composed(text))


def folded(text: str) -> str:
    """Lowers the text, and merges the four Turkish i's and the two sigmas. Offsets do not change."""
    return _lower(text).replace("ı", "i").replace("ς", "σ")


def _lower(text: str) -> str:
    """Lowers the text without changing its length. Python alone would turn İ into two characters."""
    return text.replace("İ", "i").lower()


def entry_key(text: str) -> str:
    return "".join(folded(composed(text)).split())


def typed_key(typed: str) -> str:
    """Like `entry_key`, but accepts “...” between the pieces of a paired connective."""
    return entry_key(typed.replace("...", "…"))
