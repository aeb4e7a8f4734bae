"""Comparing words whatever their letter case."""


def folded(text: str) -> str:
    """In lower case, with the four Turkish i's as one."""
    return text.replace("İ", "i").replace("ı", "i").lower()
