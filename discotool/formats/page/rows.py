"""The rows of a page: a text's sentences with their labels, alone or beside their translations."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from discotool.corpus.publishing import (
    Provenance,
    PublishedRelation,
    PublishedSentence,
    PublishedText,
    link_status,
)
from discotool.corpus.relations.counterparts import Couple
from discotool.corpus.relations.insertions import NO_WORD
from discotool.corpus.relations.senses import brief_name
from discotool.corpus.text.affixes import cuts_a_word, word_cut_at
from discotool.corpus.text.direction import is_right_to_left, with_words_isolated
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, format_span, token_range
from discotool.formats.page.markup import as_short_text, as_text, joined

# By the id of their text and their start.
Sentences = dict[tuple[int, int], PublishedSentence]

# In characters. A longer sentence can be divided at such steps.
_STEP = 1000


class Section(NamedTuple):
    """One text, or a text and its translation. `rows` holds the extents that are shown side by side."""

    texts: Sequence[PublishedText]
    rows: Sequence[Sequence[Piece | None]]
    couples: Sequence[Couple] = ()

    @property
    def has_links(self) -> bool:
        return any(couple.is_linked for couple in self.couples)


class Row(NamedTuple):
    html: str
    # Those that begin in it.
    sentences: Sentences


def title(section: Section) -> str:
    return " · ".join(
        f"<bdi>{as_short_text(text.name)}</bdi> ({as_text(text.language)})" for text in section.texts
    )


def facts(section: Section) -> str:
    metadata = {key: value for text in section.texts for key, value in text.metadata.items()}
    named = (f"{key}: {value}" for key, value in metadata.items())
    return as_short_text(", ".join(map(with_words_isolated, [section.texts[0].split, *named])))


def rendered(number: int, section: Section, *, longest_cell: int) -> Iterator[Row]:
    """Yields the section's rows. A cell of more than `longest_cell` characters goes on in the next row."""
    names = [f"{number}-{side}" for side in range(len(section.texts))]
    links = _links(section, names)
    sides = [_Side(text, name, links, longest_cell) for text, name in zip(section.texts, names, strict=True)]
    for extents in section.rows:
        sentences: Sentences = {}
        columns = []
        for side, extent in zip(sides, extents, strict=False):
            shown = side.shown_at(extent) if extent else {}
            sentences |= shown
            columns.append(side.cells(shown))
        for cells in zip_longest(*columns, fillvalue="<div></div>"):
            yield Row(f'<div class="row">{"".join(cells)}</div>\n', sentences)
            sentences = {}


def _links(section: Section, names: Sequence[str]) -> dict[str, str]:
    """Returns, by uuid, each label's attributes on its link. They name the counterpart as the script does."""
    keys = {
        published.uuid: f"{name} {number}"
        for text, name in zip(section.texts, names, strict=True)
        for number, published in enumerate(text.relations)
    }
    links = {}
    for couple in section.couples:
        for member, other in (couple.members, couple.members[::-1]):
            if member:
                counterpart = f' data-counterpart="{keys[other.uuid]}"' if other else ""
                confirmed = ' data-confirmed="yes"' if couple.confirmed else ""
                links[member.uuid] = f'{counterpart} data-link="{link_status(couple)}"{confirmed}'
    return links


class _Side:
    """Renders one text, cut at every span edge so that the script can highlight each part by its offset."""

    def __init__(self, text: PublishedText, name: str, links: Mapping[str, str], longest_cell: int) -> None:
        self._text = text
        self._links = links
        self._longest = longest_cell
        direction = "rtl" if is_right_to_left(text.text, text.language) else "ltr"
        self._about = f'data-text="{name}" lang="{as_text(text.language)}" dir="{direction}"'
        self._numbers: dict[int, int] = {}
        self._signals: dict[int, list[int]] = defaultdict(list)
        edges = set[int]()
        for number, published in enumerate(text.relations):
            relation = published.relation
            self._numbers[id(published)] = number
            edges.update(*relation.signal, *relation.arg1, *relation.arg2)
            for piece in relation.signal:
                for offset in range(*piece):
                    self._signals[offset].append(number)
        self._edges = sorted(edges)

    def shown_at(self, extent: Piece) -> Sentences:
        return {
            (self._text.id, published.sentence.start): published
            for published in self._text.sentences_at(extent)
            if published.provenance != Provenance.LEFT_OUT
        }

    def cells(self, sentences: Sentences) -> list[str]:
        paragraphs = [
            paragraph for sentence in sentences.values() for paragraph in self._paragraphs(sentence)
        ]
        return [f"<div {self._about}>{cell}</div>" for cell in joined(paragraphs, self._longest) if cell]

    def _paragraphs(self, sentence: PublishedSentence) -> list[str]:
        start, end = sentence.sentence.extent
        tokens = sentence.sentence.tokens
        language = self._text.language
        labels = defaultdict(list)
        for published in sentence.relations:
            edge = 1 if published.relation.signal else 0
            at = published.relation.anchor[edge]
            # A label would tear a word apart.
            if word := word_cut_at(at, tokens, language):
                at = word[edge]
            labels[min(max(at, start), end)].append(self._label(published))
        inner = self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]
        parts = list(labels[start])
        for first, last in pairwise(sorted({start, *inner, *labels, *_steps(sentence.sentence), end})):
            words = as_text(self._text.text[first:last])
            if numbers := self._signals.get(first):
                kind = ' class="affix"' if cuts_a_word(((first, last),), tokens, language) else ""
                of = " ".join(map(str, numbers))
                parts.append(f'<mark{kind} data-at="{first}" data-of="{of}">{words}</mark>')
            else:
                parts.append(f'<span data-at="{first}">{words}</span>')
            parts += labels.get(last, ())
        return [f'<p data-status="{sentence.provenance}">{html}</p>' for html in joined(parts, self._longest)]

    def _label(self, published: PublishedRelation) -> str:
        relation = published.relation
        kinds = "label"
        words = ""
        if not relation.signal:
            kinds += " unmarked"
            words = "; ".join(word for word in relation.inserted if word.upper() != NO_WORD)
        if published.by_model:
            kinds += " model"
        if relation.guessed_arguments:
            kinds += " guessed"
        data = {
            "number": str(self._numbers[id(published)]),
            "type": as_text(relation.type or "unknown"),
            "senses": as_text(";".join(relation.senses)),
            "signal": format_span(relation.signal),
            "arg1": format_span(relation.arg1),
            "arg2": format_span(relation.arg2),
            "note": relation.note and as_short_text(relation.note),
        }
        attributes = "".join([f' data-{key}="{value}"' for key, value in data.items() if value])
        attributes += self._links.get(published.uuid, "")
        inserted = f"<bdi>({as_short_text(words)})</bdi> " if words else ""
        name = as_text("; ".join(map(brief_name, relation.senses)) or relation.type or "no sense")
        return f'<button type="button" dir="ltr" class="{kinds}"{attributes}>{inserted}{name}</button>'


def _steps(sentence: Sentence) -> list[int]:
    """Returns the offsets at which a long sentence may be divided: before a word, unless that is long too."""
    offsets = []
    for offset in range(sentence.start + _STEP, sentence.end, _STEP):
        word = sentence.tokens[slice(*token_range((offset, offset), sentence.tokens))]
        offsets.append(word[0][0] if word and offset - word[0][0] < _STEP else offset)
    return offsets
