"""What is particular to a language when its text is cut, from `resources/languages/segmentation.toml`."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.scripts import is_unspaced, script_of
from discotool.corpus.text.spelling import composed

_DATA = RESOURCES / "languages" / "segmentation.toml"
_LAST_WORD = r"(?r)(?<![\w'’])(?:{})"


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """The data file explains the fields. A pattern is None where the language has no entry."""

    language: str
    typed: tuple[tuple[regex.Pattern, str], ...]
    own_stop: str
    # These three match backward, at the last word of a text.
    leading: regex.Pattern | None
    whole_words: regex.Pattern | None
    initials: regex.Pattern | None
    speech_tags: regex.Pattern | None
    spaces: regex.Pattern | None
    unbroken: regex.Pattern | None
    elided: regex.Pattern | None


@cache
def conventions_of(language: str) -> Conventions:
    codes = {base_language(language), script_of(language)}
    tables = [table for name, table in _tables().items() if not codes.isdisjoint(name.split())]
    initials = _entries(tables, "initials")
    if all(table.get("capital_initials", True) for table in tables):
        initials.append(r"\p{Lu}")
    before_tag = "" if is_unspaced(language) else r"[\s\p{{Pd}}]*"
    return Conventions(
        language=base_language(language),
        typed=tuple((regex.compile(pattern), mark) for pattern, mark in _entries(tables, "typed")),
        own_stop="".join(table.get("own_stop", "") for table in tables),
        leading=_any_of(_entries(tables, "leading"), _LAST_WORD),
        whole_words=_any_of(_entries(tables, "whole_words"), _LAST_WORD),
        initials=_any_of(initials, _LAST_WORD),
        speech_tags=_any_of(_entries(tables, "speech_tags"), before_tag + "(?:{})"),
        spaces=_any_of(_entries(tables, "spaces")),
        unbroken=_any_of(_entries(tables, "unbroken")),
        elided=_any_of(_entries(tables, "elided")),
    )


def with_standard_marks(text: str, language: str) -> str:
    """Returns the text with the marks that its typed ones stand for. Offsets do not change."""
    for pattern, mark in conventions_of(language).typed:
        text = pattern.sub(lambda typed, mark=mark: mark * len(typed[0]), text)
    return text


@cache
def credit_roles() -> regex.Pattern:
    """Returns a pattern for a role such as “Translator”, in any language."""
    return regex.compile("|".join(_entries(_tables().values(), "credits")), regex.IGNORECASE)


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(_DATA.read_text("utf-8"))


def _entries(tables: Iterable[dict[str, Any]], field: str) -> list[Any]:
    return [entry for table in tables for entry in table.get(field, ())]


def _any_of(patterns: list[str], frame: str = "{}") -> regex.Pattern | None:
    if not patterns:
        return None
    return regex.compile(frame.format(composed("|".join(patterns))), regex.V1)
