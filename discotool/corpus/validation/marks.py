"""The rule on brackets and quotation marks that a span parts from their partners."""

import re
from collections.abc import Iterator
from functools import cache

from discotool.corpus.relations.relation import Role
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span, is_punctuation, overlaps, tidy, without
from discotool.corpus.validation.languages import habits_of
from discotool.corpus.validation.problems import Located, Mend, Problem
from discotool.corpus.validation.rules import Rule

# In characters: how much punctuation may stand between a span and a mark that adjoins it.
_REACH = 8
_LONGEST_BRACKETED = 300
_LIST_ITEM = re.compile(r"(?<!\w)\w{1,2} ?$")


def unbalanced_marks(located: Located, outline: Outline) -> Iterator[Problem]:
    """Yields at most one problem for each span.

    A quotation that begins inside a span and goes on after it is no problem, since relations hold between
    the clauses of a quotation too.
    """
    habits = habits_of(outline.language)
    pairs = habits.brackets + habits.quotes
    pattern = _any_mark(pairs)
    for role in (Role.SIGNAL, Role.ARG1, Role.ARG2):
        span = getattr(located.item.relation, role)
        offsets = [mark.start() for piece in span for mark in pattern.finditer(outline.text, *piece)]
        if not offsets:
            continue
        for pair in pairs:
            at = _lone_mark(offsets, pair, outline.text)
            if at is None:
                continue
            mend = _mend(located, role, at, pair, outline.text)
            if mend or pair in habits.brackets:
                mark = outline.text[at]
                message = f"{role.label} has {mark} without its partner"
                yield located.problem(Rule.UNBALANCED, message, role, mark, mend=mend, span=((at, at + 1),))
                break


@cache
def _any_mark(pairs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"[{re.escape(''.join(pairs))}]")


def _lone_mark(offsets: list[int], pair: str, text: str) -> int | None:
    opening = pair[0]
    closing = pair[1]
    unclosed: list[int] = []
    for at in offsets:
        if text[at] == closing and unclosed:
            unclosed.pop()
        elif text[at] == opening:
            unclosed.append(at)
        elif text[at] == closing and not _ends_list_item(text, at):
            return at
    return unclosed[-1] if unclosed else None


def _ends_list_item(text: str, at: int) -> bool:
    """Whether the mark is that of “1)” or “a)”, which no bracket before it has opened."""
    since_last = text[max(0, at - _LONGEST_BRACKETED) : at].rpartition(text[at])[2]
    return (
        text[at] in ")）" and not {"(", "（"}.intersection(since_last) and bool(_LIST_ITEM.search(since_last))
    )


def _mend(located: Located, role: Role, at: int, pair: str, text: str) -> Mend | None:
    """Leaves out a mark at the span's edge, or takes in a partner that adjoins the span."""
    relation = located.item.relation
    span = tidy(getattr(relation, role), text)
    start = span[0][0]
    end = span[-1][1]
    is_at_edge = is_punctuation(text[start:at]) or is_punctuation(text[at:end])
    if not is_at_edge or _count(span, pair, text) > 1:
        grown = _with_partner(span, text[at], pair, text)
        others = (getattr(relation, other) for other in (Role.ARG1, Role.ARG2) if other != role)
        if grown and not any(overlaps(without(grown, span), other) for other in others):
            return Mend(f"Take its partner into {role.label}", {role: grown})
        return None
    outer = (start, at + 1) if is_punctuation(text[start:at]) else (at, end)
    rest = tidy(without(span, (outer,)), text)
    return Mend(f"Leave it out of {role.label}", {role: rest}) if rest else None


def _count(span: Span, pair: str, text: str) -> int:
    """Counts the span's marks of a pair whose two look alike, since any of those may be the lone one."""
    return sum(text.count(pair[0], *piece) for piece in span) if pair[0] == pair[1] else 1


def _with_partner(span: Span, mark: str, pair: str, text: str) -> Span:
    """Returns the span up to the partner of `mark`, if that adjoins it on one side only."""
    opening = pair[0]
    closing = pair[1]
    start = span[0][0]
    end = span[-1][1]
    grown = []
    after = text.find(closing, end, end + _REACH)
    if mark == opening and after >= 0 and is_punctuation(text[end:after]) and "\n" not in text[end:after]:
        grown.append((*span[:-1], (span[-1][0], after + 1)))
    before = text.rfind(opening, max(0, start - _REACH), start)
    if mark == closing and before >= 0 and not text[before + 1 : start].strip(" "):
        grown.append(((before, span[0][1]), *span[1:]))
    return grown[0] if len(grown) == 1 else ()
