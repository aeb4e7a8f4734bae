"""Comparing words whatever their letter case."""


def lower_case(text: str) -> str:
    """Python would make two characters of İ."""
    return text.replace("İ", "i").lower()


def folded(text: str) -> str:
    """In lower case, with the four Turkish i's as one, and both sigmas. Every offset stays as it is."""
    return lower_case(text).replace("ı", "i").replace("ς", "σ")
