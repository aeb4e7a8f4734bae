"""Comparing words whatever their letter case."""


def lower_case(text: str) -> str:
    """Python would make two characters of İ."""
    return text.replace("İ", "i").lower()


def folded(text: str) -> str:
    """In lower case, with the four Turkish i's as one."""
    return lower_case(text).replace("ı", "i")
