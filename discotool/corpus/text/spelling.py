"""Comparing words whatever their letter case, and however their accents are encoded."""

from unicodedata import normalize


def composed(text: str) -> str:
    """With each letter and its accents as one character, where Unicode has one."""
    return normalize("NFC", text)


def lower_case(text: str) -> str:
    return _lower(composed(text))


def folded(text: str) -> str:
    """In lower case, with the four Turkish i's as one, and both sigmas. Every offset stays as it is."""
    return _lower(text).replace("ı", "i").replace("ς", "σ")


def _lower(text: str) -> str:
    """Python would make two characters of İ."""
    return text.replace("İ", "i").lower()
