"""Keeps in an export what an imported sentence's tags say beyond the offsets of its connectives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import char_span
from discotool.corpus.training.examples import Label
from discotool.formats.disrpt import follows_gap, tag_ranges, tags_in


def on_tagged_words(labels: Sequence[Label], sentence: Sentence) -> list[Label]:
    """Returns the labels on just the words that were tagged, where several words share a token."""
    tags = tags_in(sentence.lines)
    if len(tags) != len(sentence.tokens):
        return list(labels)
    imported = defaultdict(list)
    for piece in tag_ranges(tags):
        imported[char_span([piece], sentence.tokens)].append(piece)
    narrowed = []
    for label in labels:
        pieces = (imported.get(char_span([piece], sentence.tokens), [piece]) for piece in label.ranges)
        narrowed.append(replace(label, ranges=tuple(piece for alike in pieces for piece in alike)))
    return narrowed


def continuing_words(labels: Sequence[Label], sentence: Sentence, *, is_unedited: bool) -> set[int]:
    """Returns the first words of the pieces that keep the I tag that they were imported with.

    After an edit, those are only the pieces that an import would still join to the right connective.
    """
    tags = tags_in(sentence.lines)
    if len(tags) != len(sentence.tokens):
        return set()
    words = set()
    previous_end = None
    previous_label = None
    label_of = {piece: label for label in labels for piece in label.ranges}
    for (first, end), label in sorted(label_of.items()):
        if follows_gap(tags, first) and first != previous_end and (is_unedited or label == previous_label):
            words.add(first)
        previous_end = end
        previous_label = label
    return words
