"""The entries to store when a curator sets a rule, joins two connectives, or parts a variant from one."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Entry, Lexicon
from discotool.corpus.lexicon.merging import merged


def ruled(lexicon: Lexicon, head: Entry) -> list[Entry]:
    """Gives a connective the rule that `head` has, in all its spellings."""
    variants = (entry for entry in lexicon.stored_spellings(head) if entry.key != head.key)
    return [replace(head, overruled=()), *(entry.without_rule() for entry in variants)]


def joined(lexicon: Lexicon, variant: str, connective: str) -> list[Entry]:
    """Makes `variant`, with its own variants, a spelling of `connective`.

    The rule of `connective` holds for all, or if it has none, that of `variant`.
    """
    leaving, head = lexicon.head(variant), lexicon.head(connective)
    if leaving.key == head.key:
        return []
    if not head.has_rule:
        head = head.with_rule_of(leaving)
    return [
        *ruled(lexicon, replace(head, variant_of=head.text)),
        *ruled(lexicon, replace(leaving.without_rule(), variant_of=head.text)),
    ]


def parted(lexicon: Lexicon, variant: str) -> list[Entry]:
    """Makes `variant` a connective in its own right. It keeps the rule that it had."""
    entry, head = lexicon.entry(variant), lexicon.head(variant)
    if entry.key == head.key:
        raise DiscotoolError(
            f"“{entry.text}” is not a variant of another connective, so it cannot be parted."
        )
    return [replace(entry.with_rule_of(head), variant_of=entry.text)]


def keeping_rules(lexicon: Lexicon, entries: Sequence[Entry]) -> list[Entry]:
    """Returns `entries`, changed so that no spelling loses its rule where they give it another head."""
    changed = {entry.key: entry for entry in merged(entries, lexicon.language)}
    after = Lexicon((lexicon.entries | changed).values(), lexicon.language)
    for entry in after.entries.values():
        head = lexicon.head(entry.text)
        if head.has_rule and after.head(entry.text).rule != head.rule:
            changed[entry.key] = entry.with_rule_of(head)
    return list(changed.values())


def kept_apart(lexicon: Lexicon, entry: Entry) -> Entry | None:
    """Returns the head that `entry` would have, if only its rule keeps it apart."""
    last = lexicon.path(entry.text)[-1]
    return last if last.key != lexicon.adopted(entry).key == lexicon.head(entry.text).key else None
