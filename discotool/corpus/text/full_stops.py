"""Whether a full stop ends a sentence, or belongs to an abbreviation, an ordinal or a date."""

import regex
import sentencex

from discotool.corpus.text.conventions import Conventions
from discotool.corpus.text.spelling import composed

_ITEM_NUMBER = regex.compile(r"\s*\d{1,2}")
_LAST_WORD = regex.compile(r"(?r)[\w'’]*\Z")
_DATE = regex.compile(r"(?<!\d)(?:\d{4}\. ?\d\d?\. ?\d\d?|\d\d?\. ?\d\d?\. ?\d{4})(?!\d)")
_LONGEST_DATE = len("2000. 12. 31")
# sentencex never ends a sentence between two of these, so they are removed before it is asked.
_QUOTES_AND_BRACKETS = regex.compile(r"""["\p{Pi}\p{Pf}\p{Ps}\p{Pe}`]|(?<!\w)'|--""")


def is_inside_date(text: str, offset: int) -> bool:
    dates = _DATE.finditer(text, max(0, offset - _LONGEST_DATE), offset + _LONGEST_DATE)
    return any(date.start() < offset < date.end() for date in dates)


def ends_sentence(before: str, word: str, conventions: Conventions, *, has_own_stop: bool) -> bool:
    """Whether a full stop that comes after the text `before`, and before `word`, ends a sentence.

    `has_own_stop` says that the paragraph ends its sentences in a mark such as the danda.
    """
    before, word = composed(before), composed(word)
    if _ITEM_NUMBER.fullmatch(before) or _ends_in(conventions.leading, before):
        return False
    last = _LAST_WORD.search(before)[0]
    is_caseless = last.lower() == last.upper()
    if (word[0].isupper() or is_caseless) and _ends_in(conventions.whole_words, before):
        return True
    if not last:
        return True
    if has_own_stop or _ends_in(conventions.initials, before):
        return False
    before = " ".join(_QUOTES_AND_BRACKETS.sub(" ", before + ".").split())
    found = sentencex.get_sentence_boundaries(conventions.language, f"{before} {word[0].upper()}{word[1:]}")
    return any(len(before) <= boundary["end_index"] <= len(before) + 1 for boundary in found)


def _ends_in(last_word: regex.Pattern | None, text: str) -> bool:
    # The pattern runs backward, so `match` ties it to the end of the text.
    return bool(last_word and last_word.match(text))
