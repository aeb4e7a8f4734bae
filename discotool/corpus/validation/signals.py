"""The rules on where a connective begins, ends and lies."""

import re
from collections.abc import Iterator
from unicodedata import category

from discotool.corpus.relations.arguments import by_convention, is_connective_alone
from discotool.corpus.relations.relation import EXPLICIT, Role
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.scripts import width
from discotool.corpus.text.spans import Piece, Span, is_punctuation, overlaps, span_text, tidy
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.validation.languages import habits_of
from discotool.corpus.validation.problems import Located, Mend, Problem
from discotool.corpus.validation.rules import Rule
from discotool.corpus.validation.wording import quoted

# Hyphens and apostrophes are left out, since they belong to suffixes and to elided words.
_EDGE_MARKS = ',，、،;；؛:：.。!！?？؟…—–“”"«»„()（） \n'
# Such as “e.g.” and “z. B.”.
_ABBREVIATION = re.compile(r"(?:\w{1,3}\. ?){2,}|bzw\.|vs\.|cf\.|resp\.", re.IGNORECASE)


def signal_problems(located: Located, outline: Outline, *, inside: bool) -> Iterator[Problem]:
    """`inside` says that the scheme puts the connective in Arg2."""
    relation = located.item.relation
    if not relation.is_connective:
        return
    signal = tidy(relation.signal, outline.text)
    yield from _cut_word(located, signal, outline)
    # An AltLex is a part of its argument, and may be a whole clause with its punctuation.
    if relation.type in (None, EXPLICIT) and not is_punctuation(span_text(signal, outline.text)):
        yield from _punctuation(located, signal, outline.text)
        if relation.arg1 and relation.arg2:
            yield from _outside_arg2(located, outline) if inside else _in_an_argument(located, outline)


def _punctuation(located: Located, signal: Span, text: str) -> Iterator[Problem]:
    bare = tuple(_without_marks(piece, text) for piece in signal)
    if bare != signal:
        message = f"The connective {quoted(signal, text)} has punctuation at an edge"
        mend = Mend(f"Make it {quoted(bare, text)}", {"signal": bare})
        yield located.problem(Rule.PUNCTUATION, message, entry_key(span_text(signal, text)), mend=mend)


def _without_marks(piece: Piece, text: str) -> Piece:
    """A piece that is only punctuation stays, since a colon or a dash can be a signal."""
    start, end = piece
    words = text[start:end]
    if is_punctuation(words):
        return piece
    start += len(words) - len(words.lstrip(_EDGE_MARKS))
    end -= len(words) - len(words.rstrip(_EDGE_MARKS))
    if end < piece[1] and _ABBREVIATION.fullmatch(text, start, end + 1):
        end += 1
    return start, end


def _cut_word(located: Located, signal: Span, outline: Outline) -> Iterator[Problem]:
    habits = habits_of(outline.language)
    if habits.has_bound_connectives:
        return
    text = outline.text
    whole = tuple(_whole_words(piece, outline) for piece in signal)
    if whole == signal:
        return
    is_connective = is_connective_alone(span_text(whole, text), outline.language)
    # Without spaces, the edges of words are a program's guess. It is trusted only on a known connective.
    if habits.is_spaced or is_connective:
        message = f"The signal {quoted(signal, text)} is only a part of {quoted(whole, text)}"
        mend = (
            Mend(f"Make it {quoted(whole, text)}", {"signal": tidy(whole, text)}) if is_connective else None
        )
        yield located.problem(Rule.CUT_WORD, message, entry_key(span_text(signal, text)), mend=mend)


def _whole_words(piece: Piece, outline: Outline) -> Piece:
    start, end = piece
    text = outline.text
    if _is_in_word(text, start) and (words := outline.words_in((start, start + 1))):
        start = words[0][0]
    if _is_in_word(text, end) and (words := outline.words_in((end - 1, end))):
        end = words[0][1]
    return start, end


def _is_in_word(text: str, offset: int) -> bool:
    if not 0 < offset < len(text):
        return False
    before = text[offset - 1]
    after = text[offset]
    # A Chinese character and a Latin letter beside it are two words.
    return category(before)[0] in "LM" and category(after)[0] in "LM" and width(before) == width(after)


def _outside_arg2(located: Located, outline: Outline) -> Iterator[Problem]:
    relation = located.item.relation
    if overlaps(relation.signal, relation.arg2):
        return
    moved = by_convention(relation, outline, inside=True)
    mend = Mend("Take it into Arg2", {"arg2": moved.arg2}) if overlaps(moved.signal, moved.arg2) else None
    where = "in Arg1" if overlaps(relation.signal, relation.arg1) else "outside both arguments"
    message = f"The connective lies {where}, and the scheme puts it in Arg2"
    yield located.problem(Rule.POSITION, message, where, mend=mend)


def _in_an_argument(located: Located, outline: Outline) -> Iterator[Problem]:
    relation = located.item.relation
    holders = [role for role in (Role.ARG1, Role.ARG2) if overlaps(relation.signal, getattr(relation, role))]
    if not holders:
        return
    # A suffix is marked as its whole word, which is often the verb of an argument.
    if habits_of(outline.language).has_bound_connectives and not _is_free_word(relation.signal, outline):
        return
    moved = by_convention(relation, outline, inside=False)
    mend = None
    # A connective of one piece in Arg1 often means that the arguments are swapped.
    is_plain = Role.ARG2 in holders or len(relation.signal) > 1
    if is_plain and moved.arg1 and not overlaps(moved.signal, moved.arg1 + moved.arg2):
        mend = Mend("Take it out of the argument", {role: getattr(moved, role) for role in holders})
    where = " and ".join(role.label for role in holders)
    message = f"The connective lies in {where}, and the scheme puts it outside"
    yield located.problem(Rule.POSITION, message, where, mend=mend)


def _is_free_word(signal: Span, outline: Outline) -> bool:
    is_whole = all(_whole_words(piece, outline) == piece for piece in signal)
    return is_whole and is_connective_alone(span_text(signal, outline.text), outline.language)
