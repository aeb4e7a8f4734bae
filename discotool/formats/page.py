"""A self-contained HTML page that shows annotated texts, alone or beside their translations."""

import html
import json
import re
from base64 import b64encode
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import pairwise
from typing import NamedTuple, TextIO

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.publishing import (
    LINK_MEANINGS,
    MEANINGS,
    Provenance,
    PublishedRelation,
    PublishedSentence,
    PublishedText,
    link_status,
)
from discotool.corpus.relations.counterparts import Couple
from discotool.corpus.relations.insertions import NO_WORD
from discotool.corpus.relations.senses import at_level, brief_name
from discotool.corpus.text.affixes import cuts_a_word, word_cut_at
from discotool.corpus.text.direction import is_right_to_left, with_words_isolated
from discotool.corpus.text.spans import Piece, Span, format_span

_UNSHOWABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


class Section(NamedTuple):
    """One text, or a text and its translation. `rows` holds the extents that are shown side by side."""

    texts: Sequence[PublishedText]
    rows: Sequence[Sequence[Piece | None]]
    couples: Sequence[Couple] = ()


def write(file: TextIO, title: str, sections: Sequence[Section], definitions: Mapping[str, str]) -> None:
    style, script = (
        (RESOURCES / "page" / name).read_text(encoding="utf-8") for name in ("page.css", "page.js")
    )
    policy = f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; img-src data:"
    texts = list({text.id: text for section in sections for text in section.texts}.values())
    file.write(
        f'<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        # Else a browser asks the server for an icon.
        f'<link rel="icon" href="data:,">\n<title>{_text(title)}</title>\n<style>{style}</style>\n'
        "</head>\n<body>\n"
    )
    file.writelines(_head(title, texts, sections, definitions))
    file.write("<main>\n")
    for number, section in enumerate(sections, start=1):
        file.writelines(_section(number, section))
    file.write(
        f'</main>\n<footer id="about" aria-live="polite" data-absences="{_text(json.dumps(LINK_MEANINGS))}">'
        f"</footer>\n<script>{script}</script>\n</body>\n</html>\n"
    )


def _head(
    title: str, texts: Sequence[PublishedText], sections: Sequence[Section], definitions: Mapping[str, str]
) -> Iterator[str]:
    relations = [published.relation for text in texts for published in text.relations]
    types = Counter(relation.type or "unknown" for relation in relations)
    senses = Counter(
        name
        for relation in relations
        for name in {at_level(sense, level) for sense in relation.senses for level in (1, 2, 3)}
    )
    provenances = Counter(sentence.provenance for text in texts for sentence in text.sentences)
    yield f"<header><h1>{_text(title)}</h1>\n"
    yield '<p class="legend">Point at a label, or reach it with Tab, to see its <mark>connective</mark>, '
    yield '<span class="arg1">Arg1</span> and <span class="arg2">Arg2</span>.'
    if any(couple.is_linked for section in sections for couple in section.couples):
        yield " Its counterpart in the translation lights up too."
    if any(relation.guessed_arguments for relation in relations):
        yield ' <span class="arg1 guessed">Striped</span> arguments are a model’s unchecked guess.'
    yield '</p>\n<ul class="legend">'
    for status in (status for status in Provenance if provenances[status] and status != Provenance.LEFT_OUT):
        noun = "sentence" if provenances[status] == 1 else "sentences"
        yield (
            f'<li data-status="{status}"><b>{status.capitalize()}</b> ({provenances[status]:,} {noun}): '
            f"{_text(MEANINGS[status])}</li>"
        )
    yield "</ul>\n"
    if len(sections) > 1:
        links = (
            f'<li><a href="#text-{n}">{_title(section)}</a></li>'
            for n, section in enumerate(sections, start=1)
        )
        yield f"<details><summary>{len(sections):,} texts</summary><ol>{''.join(links)}</ol></details>\n"
    yield '</header>\n<form id="filter"><label>Type <select id="type"><option value="">All</option>'
    for kind, count in types.most_common():
        yield f'<option value="{_text(kind)}">{_text(kind)} ({count:,})</option>'
    yield '</select></label> <label>Sense <select id="sense"><option value="">All</option>'
    for sense in sorted(senses):
        name = "\u2003" * sense.count(".") + sense.rpartition(".")[2]
        yield (
            f'<option value="{_text(sense)}" title="{_text(definitions.get(sense, ""))}">'
            f"{_text(name)} ({senses[sense]:,})</option>"
        )
    yield '</select></label> <label><input type="checkbox" id="only"> Only these sentences</label> '
    yield '<output id="count"></output></form>\n'


def _section(number: int, section: Section) -> Iterator[str]:
    names = [f"{number}-{side}" for side in range(len(section.texts))]
    links = _links(section, names)
    sides = [_Side(text, name, links) for text, name in zip(section.texts, names, strict=True)]
    facts = {key: value for text in section.texts for key, value in text.metadata.items()}
    named = (f"{key}: {value}" for key, value in facts.items())
    about = ", ".join(map(with_words_isolated, [section.texts[0].split, *named]))
    yield (
        f'<section id="text-{number}" class="sides-{len(sides)}"><h2>{_title(section)}</h2><p '
        f'class="facts">{_text(about)}</p>\n'
    )
    for row in section.rows:
        cells = [side.cell(extent) for side, extent in zip(sides, row, strict=False)]
        if any(cells):
            yield f'<div class="row">{"".join(cell or "<div></div>" for cell in cells)}</div>\n'
    yield "</section>\n"


def _links(section: Section, names: Sequence[str]) -> dict[str, dict[str, str]]:
    """Returns, by uuid, what each label says about its link. It names the counterpart as the script does."""
    keys = {
        published.uuid: f"{name} {number}"
        for text, name in zip(section.texts, names, strict=True)
        for number, published in enumerate(text.relations)
    }
    links = {}
    for couple in section.couples:
        for member, other in (couple.members, couple.members[::-1]):
            if member:
                links[member.uuid] = {
                    "counterpart": keys[other.uuid] if other else "",
                    "link": link_status(couple),
                    "confirmed": "yes" if couple.confirmed else "",
                }
    return links


class _Side:
    """Renders one text, cut at every span edge so that the script can highlight each part by its offset."""

    def __init__(self, text: PublishedText, name: str, links: Mapping[str, Mapping[str, str]]) -> None:
        self._text = text
        self._name = name
        self._links = links
        self._numbers: dict[int, int] = {}
        self._signals: dict[int, list[int]] = defaultdict(list)
        edges = set[int]()
        for number, published in enumerate(text.relations):
            relation = published.relation
            self._numbers[id(published)] = number
            edges.update(
                edge for piece in (*relation.signal, *relation.arg1, *relation.arg2) for edge in piece
            )
            for offset in (offset for piece in relation.signal for offset in range(*piece)):
                self._signals[offset].append(number)
        self._edges = sorted(edges)

    def cell(self, extent: Piece | None) -> str:
        sentences = self._text.sentences_at(extent) if extent else ()
        shown = "".join(
            self._sentence(sentence) for sentence in sentences if sentence.provenance != Provenance.LEFT_OUT
        )
        direction = "rtl" if is_right_to_left(self._text.text, self._text.language) else "ltr"
        about = f'data-text="{self._name}" lang="{_text(self._text.language)}" dir="{direction}"'
        return shown and f"<div {about}>{shown}</div>"

    def _sentence(self, sentence: PublishedSentence) -> str:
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
        for first, last in pairwise(sorted({start, *inner, *labels, end})):
            words = _text(self._text.text[first:last])
            if numbers := self._signals.get(first):
                kind = ' class="affix"' if cuts_a_word(((first, last),), tokens, language) else ""
                of = " ".join(map(str, numbers))
                parts.append(f'<mark{kind} data-at="{first}" data-of="{of}">{words}</mark>')
            else:
                parts.append(f'<span data-at="{first}">{words}</span>')
            parts += labels[last]
        return f'<p data-status="{sentence.provenance}">{"".join(parts)}</p>'

    def _label(self, published: PublishedRelation) -> str:
        relation = published.relation
        words = "" if relation.signal else "; ".join(w for w in relation.inserted if w.upper() != NO_WORD)
        name = "; ".join(map(brief_name, relation.senses)) or relation.type or "no sense"
        spans: dict[str, Span] = {"signal": relation.signal, "arg1": relation.arg1, "arg2": relation.arg2}
        data = {
            "number": str(self._numbers[id(published)]),
            "type": relation.type or "unknown",
            "senses": ";".join(relation.senses),
        }
        data |= {key: format_span(span) for key, span in spans.items()} | {"note": relation.note}
        data |= self._links.get(published.uuid, {})
        attributes = "".join(f' data-{key}="{_text(value)}"' for key, value in data.items() if value)
        classes = {
            "label": True,
            "unmarked": not relation.signal,
            "model": published.by_model,
            "guessed": relation.guessed_arguments,
        }
        kinds = " ".join(name for name, applies in classes.items() if applies)
        inserted = f"<bdi>({_text(words)})</bdi> " if words else ""
        return f'<button type="button" dir="ltr" class="{kinds}"{attributes}>{inserted}{_text(name)}</button>'


def _title(section: Section) -> str:
    return " · ".join(f"<bdi>{_text(text.name)}</bdi> ({_text(text.language)})" for text in section.texts)


def _text(text: str) -> str:
    return html.escape(_UNSHOWABLE.sub("\ufffd", text))


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
