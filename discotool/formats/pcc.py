"""The Potsdam Commentary Corpus's XML: a list of tokens, and relations that name their tokens by id."""

import re
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import RELATION_TYPES, Relation
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.notes import Note
from discotool.corpus.text.segmentation import group_tokens
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Span, is_blank, tidy, token_range
from discotool.corpus.text.spelling import composed
from discotool.formats.files import bare_name, iter_decoded, read_text
from discotool.formats.xml_errors import parsing_xml

_SUFFIX = ".xml"
_OPENING = re.compile(r"\s*(?:<[!?][^>]*>\s*)*<discourse[\s>]")
_TYPES = {name.lower(): name for name in RELATION_TYPES}
# What other XML files are, by their outermost element.
_OTHER_KINDS = {"dimlex": "a DiMLex lexicon", "tt": "a file of TTML subtitles", "tmx": "a TMX file"}


def is_pcc(path: Path) -> bool:
    """Whether the file is named as XML, and opens as the corpus's files do."""
    if bare_name(path).suffix.lower() != _SUFFIX or not path.is_file():
        return False
    # Only the markup matters here, so latin-1, which decodes any bytes, is enough.
    try:
        return bool(_OPENING.match(next(iter_decoded(path, "latin-1"), "")))
    except DiscotoolError:
        return False


def read(
    path: Path, language: str, scheme: Scheme, warnings: list[str], *, encoding: str = "utf-8"
) -> Document:
    """Returns the file's document, whose text is its tokens with spaces between them, under a headline."""
    file = _File(path, encoding, warnings)
    relations = [file.relation(element, scheme) for element in file.root.iterfind(".//{*}relation")]
    first, *others = group_tokens(file.text, file.tokens, language)
    opening = _with_headline_apart(first, file.text, relations)
    text = file.text
    if len(opening) > 1:
        text = f"{text[: opening[0].end]}\n{text[opening[1].start :]}"
    return Document(
        composed(bare_name(path).stem),
        language,
        text,
        [*opening, *others],
        relations=relations,
        covers=Covers.ALL if relations else None,
        source=path.name,
        origin="tok",
    )


def _with_headline_apart(first: Sentence, text: str, relations: Sequence[Relation]) -> list[Sentence]:
    """Cuts the headline off the first sentence. It has no full stop, and ends where the relations begin."""
    starts = (span[0][0] for relation in relations for span in relation.spans.values())
    start = min(starts, default=0)
    if not first.start < start < first.end or text[start].islower() or text[start - 2] in ",:;-–":
        return [first]
    index = token_range((start, start), first.tokens)[0]
    return [Sentence(part[0][0], part[-1][1], part) for part in (first.tokens[:index], first.tokens[index:])]


class _NumberingBuilder(TreeBuilder):
    """Builds a tree, and notes the line on which each element begins."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[Element, int] = {}
        self.parser = DefusedXMLParser(target=self)

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        element = super().start(tag, attributes)
        self.lines[element] = self.parser.parser.CurrentLineNumber
        return element


class _File:
    def __init__(self, path: Path, encoding: str, warnings: list[str]) -> None:
        self._path = path
        self._warnings = warnings
        builder = _NumberingBuilder()
        with parsing_xml(path, "PCC"):
            builder.parser.feed(read_text(path, encoding))
            self.root: Element = builder.parser.close()
        self._lines = builder.lines
        self._words = self._read_words()
        self.text = " ".join(self._words.values())
        ends = accumulate(len(word) + 1 for word in self._words.values())
        self._pieces = {
            id_: (end - 1 - len(word), end - 1)
            for (id_, word), end in zip(self._words.items(), ends, strict=True)
        }
        self.tokens = tuple(self._pieces.values())

    def relation(self, element: Element, scheme: Scheme) -> Relation:
        where = self._where(element)
        given_type = element.get("type", "").strip()
        if given_type.lower() not in _TYPES:
            raise DiscotoolError(
                f"{where}: the type “{given_type}” is not one of {', '.join(RELATION_TYPES)}."
            )
        # The internal argument is the one that the connective is attached to.
        arg1 = self._ids(element, "ext_arg_token")
        arg2 = self._ids(element, "int_arg_token")
        signal = self._ids(element, "connective_token", nearby=[*arg1, *arg2])
        if not (signal or arg1 or arg2):
            raise DiscotoolError(f"{where}: the relation names no token. Give it its tokens, or remove it.")
        sense = scheme.read(element.get("pdtb3_sense", ""))
        senses = (sense,) if sense else ()
        self._warnings += scheme.unknown(senses, where)
        inserted = map(_content, element.iterfind(".//{*}implicit_connective"))
        return Relation(
            _TYPES[given_type.lower()],
            signal=self._span(signal),
            senses=senses,
            arg1=self._span(arg1),
            arg2=self._span(arg2),
            inserted=tuple(filter(None, inserted)),
            source_line=self._lines[element],
        )

    def _read_words(self) -> dict[str, str]:
        """Returns each token's word by its id, in the order of the text."""
        if kind := _OTHER_KINDS.get(self.root.tag.rpartition("}")[2].lower()):
            raise DiscotoolError(f"{self._path} is {kind}, and not a file of the Potsdam Commentary Corpus.")
        words: dict[str, str] = {}
        for element in self.root.iterfind("{*}tokens/{*}token"):
            id_ = element.get("id", "").strip()
            word = _content(element)
            if not id_ or id_ in words or is_blank(word):
                raise DiscotoolError(
                    f"{self._where(element)}: a token needs a word and an id that no other token has, as in "
                    '<token id="7">aber</token>.'
                )
            words[id_] = word
        if not words:
            raise DiscotoolError(
                f"{self._path} has no list of <tokens>. Of the Potsdam Commentary Corpus, discotool reads "
                "the files of connectives and their arguments, as version 2.2 has them."
            )
        return words

    def _ids(self, relation: Element, tag: str, nearby: Sequence[str] = ()) -> list[str]:
        """Returns the tokens that a part of the relation names.

        The corpus has a few slips where an id and its word disagree. If just one of the `nearby` tokens has
        that word, it is the one that was meant.
        """
        ids = []
        for element in relation.iterfind(f".//{{*}}{tag}"):
            where = self._where(element)
            id_ = element.get("id", "").strip()
            if id_ not in self._words:
                raise DiscotoolError(f"{where}: no token has the id “{id_}”. Correct the id.")
            word = " ".join(element.get("token", self._words[id_]).split())
            if composed(word) != composed(self._words[id_]):
                about = f"{where}: token {id_} is “{self._words[id_]}”, and not “{word}”."
                meant = {other for other in nearby if self._words[other] == word}
                if len(meant) == 1:
                    id_ = meant.pop()
                taken = f"{about} The relation has token {id_}, “{self._words[id_]}”."
                self._warnings.append(Note(taken, "other word", where))
            ids.append(id_)
        return ids

    def _span(self, ids: Sequence[str]) -> Span:
        return tidy((self._pieces[id_] for id_ in ids), self.text, join=True)

    def _where(self, element: Element) -> str:
        return f"{self._path}, line {self._lines[element]}"


def _content(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
