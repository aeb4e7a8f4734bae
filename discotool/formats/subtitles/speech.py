"""Reduces captions to what was said: no repeated lines, no second language and no credits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import regex

from discotool.corpus.text.conventions import credit_roles
from discotool.corpus.text.notes import Note
from discotool.corpus.text.scripts import own_letter, script_of
from discotool.formats.subtitles.captions import Caption, Line

# TED shows its credits for the first seven seconds.
_TED_CREDITS = 0, 7000
_CREDIT = regex.compile(
    r"(?P<role>\p{L}[\p{L}\p{M} ]{0,29}?) ?[:：] ?(?P<name>[^:：?!。？！，]{0,60}(?<!\p{Ll}{2}\.))"
)
_FULL_NAME = regex.compile(r"\p{Lu}[\w.'’-]*(?: \p{Ll}{1,3})?(?: \p{Lu}[\w.'’-]*){1,3}")
_TWO_CREDITS = regex.compile(r" (?=\S+[:：])")
# Non-Latin text, but not a lone symbol such as π.
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}]{2}|[\p{Lo}--\p{Latin}]", regex.V1)
# A rolling caption starts within this time after the previous one ends.
_AT_ONCE_MS = 100


def spoken(captions: Sequence[Caption], language: str, where: str, warnings: list[str]) -> list[Caption]:
    captions = _without_credits([caption for caption in captions if caption.lines], where, warnings)
    captions = _in_one_language(_unrolled(captions, where, warnings), language, where, warnings)
    return [caption for caption in captions if caption.lines]


def _without_credits(captions: list[Caption], where: str, warnings: list[str]) -> list[Caption]:
    kept, credits = list(captions), []
    for index in sorted({0, 1, len(kept) - 1} & set(range(len(kept)))):
        # The second caption may hold the second half of the credits.
        if index == 1 < len(kept) - 1 and kept[0].lines:
            continue
        size = _credit_lines(kept[index], is_first=not index)
        credits += [line.text for line in kept[index].lines[:size]]
        kept[index] = replace(kept[index], lines=kept[index].lines[size:])
    if credits:
        warnings.append(Note(f"{where}: left out, as credits: “{'; '.join(credits)}”.", "credits", where))
    return [caption for caption in kept if caption.lines]


def _credit_lines(caption: Caption, *, is_first: bool) -> int:
    """Counts the caption's leading lines that are credits, as opposed to a speaker's name before a colon."""
    found = [_credits_in(line.text) for line in caption.lines]
    if is_first and all(found):
        every = [credit for line in found for credit in line]
        are_names = len(every) > 1 and all(_FULL_NAME.fullmatch(credit["name"]) for credit in every)
        if are_names or (caption.shown, caption.hidden) == _TED_CREDITS:
            return len(found)
    return next((n for n, line in enumerate(found) if not (line and _is_known(line[0]))), len(found))


def _credits_in(line: str) -> list[regex.Match]:
    for parts in ([line], _TWO_CREDITS.split(line)):
        if all(found := list(map(_CREDIT.fullmatch, parts))):
            return found
    return []


def _is_known(credit: regex.Match) -> bool:
    """Whether this is a known role with just a name.

    An interpreter's speech may also follow “Translator:”.
    """
    name = credit["name"]
    return bool(
        credit_roles().fullmatch(credit["role"]) and (len(name.split()) <= 3 or _FULL_NAME.fullmatch(name))
    )


def _unrolled(captions: list[Caption], where: str, warnings: list[str]) -> list[Caption]:
    """Removes the repeats from rolling captions, which show each line again above the next.

    In other files a repeated line was really said twice, so it is kept.
    """
    lines, words = (
        [count(*two) for two in pairwise(captions)] for count in (_repeated_lines, _repeated_words)
    )
    repeats = [size or grown for size, grown in zip(lines, words, strict=True)]
    scrolled, carried = (
        sum(0 < size < len(_words(caption)) for size, caption in zip(sizes, captions[1:], strict=True))
        for sizes in (lines, repeats)
    )
    if carried <= repeats.count(0) or (scrolled < 2 and carried < 3):
        return captions
    warnings.append(
        Note(
            f"{where} has rolling captions, which repeat the previous line. Each line is read once.",
            "rolling",
            where,
        )
    )
    return [captions[0], *map(_without_words, captions[1:], repeats)]


def _words(caption: Caption) -> list[str]:
    return [word for line in caption.lines for word in line.text.split()]


def _repeated_lines(before: Caption, after: Caption) -> int:
    """Counts the words in the leading lines of `after` that repeat the last lines of `before`."""
    if after.shown - before.hidden > _AT_ONCE_MS:
        return 0
    old, new = ([line.text for line in caption.lines] for caption in (before, after))
    fitting = [size for size in range(1, min(len(old), len(new)) + 1) if old[-size:] == new[:size]]
    # Prefer to assume that a line was said twice than that a caption adds nothing.
    size = max((size for size in fitting if size < len(new)), default=max(fitting, default=0))
    return len(" ".join(new[:size]).split())


def _repeated_words(before: Caption, after: Caption) -> int:
    """Like `_repeated_lines`, but for captions whose last line has grown by some words."""
    if after.shown - before.hidden > _AT_ONCE_MS:
        return 0
    old, new = _words(before), _words(after)
    sizes = accumulate(len(line.text.split()) for line in reversed(before.lines))
    return max((size for size in sizes if old[-size:] == new[:size]), default=0)


def _without_words(caption: Caption, size: int) -> Caption:
    lines = []
    for line in caption.lines:
        words = line.text.split()
        if words[size:]:
            lines.append(replace(line, text=" ".join(words[size:])))
        size = max(0, size - len(words))
    return replace(caption, lines=tuple(lines))


def _in_one_language(
    captions: list[Caption], language: str, where: str, warnings: list[str]
) -> list[Caption]:
    """If most captions also have a line in another script, drops those lines as a second language."""
    letter, is_latin = own_letter(language), script_of(language) == "Latn"

    def is_foreign(line: Line) -> bool:
        # Latin names and terms turn up in every script.
        if is_latin:
            return bool(_NOT_LATIN.search(line.text))
        return any(map(str.isalpha, line.text)) and not letter.search(line.text)

    def is_mixed(caption: Caption) -> bool:
        return len({is_foreign(line) for line in caption.lines if any(map(str.isalpha, line.text))}) == 2

    mixed = list(filter(is_mixed, captions))
    if len(mixed) < 2 or 2 * len(mixed) <= len(captions):
        return captions
    usual = -1 if 2 * sum(is_foreign(caption.lines[0]) for caption in mixed) > len(mixed) else 0
    kept = [
        replace(
            caption,
            lines=tuple(dict.fromkeys(x for x in caption.lines if not is_foreign(x)))
            or (caption.lines[usual],),
        )
        for caption in captions
    ]
    gone = sum(
        len(caption.lines) - len(shortened.lines) for caption, shortened in zip(captions, kept, strict=True)
    )
    example = next(filter(is_foreign, mixed[0].lines)).text[:60]
    about = f"{where}: left out, as a second language: {gone:,} lines such as “{example}”."
    warnings.append(Note(about, "languages", where))
    return kept
