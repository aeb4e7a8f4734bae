"""Makes one entry of several that are the same word, as older projects and lexicon files may have them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from discotool.corpus.lexicon.entries import Entry


def merged(entries: Iterable[Entry], language: str) -> list[Entry]:
    """Returns one entry for each key in that language. `entries` come oldest first."""
    by_key = defaultdict(list)
    for entry in entries:
        entry = replace(entry, language=language)
        by_key[entry.key].append(entry)
    return [spellings[0] if len(spellings) == 1 else _as_one(spellings) for spellings in by_key.values()]


def _as_one(spellings: Sequence[Entry]) -> Entry:
    """The latest default sense holds before any ban, since a wrong ban would hide proposals unnoticed."""
    ruling = max(reversed(spellings), key=lambda entry: (entry.default_sense is not None, entry.never))
    if not ruling.has_rule:
        ruling = spellings[0]
    read = next((entry for entry in spellings if entry.is_from_a_file), ruling)
    return replace(
        ruling,
        word=read.word,
        category=read.category,
        senses=tuple(dict.fromkeys(sense for entry in spellings for sense in entry.senses)),
        variant_of=next((entry.variant_of for entry in spellings if entry.variant_of), ""),
        overruled=ruling.overruled
        + tuple(
            Entry(entry.text, never=entry.never, default_sense=entry.default_sense)
            for entry in spellings
            if entry.has_rule and entry.rule != ruling.rule
        ),
    )
