"""parses.json: each document's sentences and words. discotool neither keeps nor makes their syntax."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import composed
from discotool.formats.conll16 import values
from discotool.formats.conll16.values import Fields, Malformed

NAME = "parses.json"

_BEGIN, _END = "CharacterOffsetBegin", "CharacterOffsetEnd"
_NO_TREE = "(())\n"


class Word(NamedTuple):
    form: str
    piece: Piece


@dataclass(frozen=True)
class Parse:
    where: str
    sentences: list[list[Word]]
    has_syntax: bool

    @cached_property
    def tokens(self) -> Span:
        return tuple(word.piece for words in self.sentences for word in words)


def read(path: Path) -> dict[str, Parse]:
    """Returns each document's words by its id."""
    found = {}
    for doc_id, document in values.read_file(path, _slimmed).items():
        with values.reading(str(path)):
            where = f"{path}, document {values.checked(doc_id, str, 'the id of a document')}"
        with values.reading(where):
            sentences = values.required(values.checked(document, dict, "it"), "sentences", list)
        words = []
        for number, sentence in enumerate(sentences, start=1):
            with values.reading(f"{where}, sentence {number}"):
                words.append(list(_words(values.checked(sentence, dict, "it"))))
        found[composed(doc_id)] = Parse(where, words, any(sentence["has_syntax"] for sentence in sentences))
    return found


def written(text: str, sentences: Sequence[Sentence], linkers: Mapping[Piece, list[str]]) -> Fields:
    """Returns one document's entry. `linkers` names the parts of relations that each token is in."""

    def word(token: Piece) -> list[object]:
        start, end = token
        about = {_BEGIN: start, _END: end, "Linkers": linkers.get(token, []), "PartOfSpeech": ""}
        return [text[start:end], about]

    return {
        "sentences": [
            {"dependencies": [], "parsetree": _NO_TREE, "words": list(map(word, sentence.tokens))}
            for sentence in sentences
        ]
    }


def _slimmed(fields: Fields) -> Fields:
    """Drops a sentence's syntax as soon as it is read, since a whole treebank's would fill the memory."""
    if isinstance(fields.get("words"), list):
        has_syntax = bool(fields.get("dependencies")) or fields.get("parsetree") not in (None, "", _NO_TREE)
        return {"words": fields["words"], "has_syntax": has_syntax}
    if _BEGIN in fields:
        return {_BEGIN: fields[_BEGIN], _END: fields.get(_END)}
    return fields


def _words(sentence: Fields) -> Iterator[Word]:
    for word in values.required(sentence, "words", list):
        if not (isinstance(word, list) and len(word) == 2 and isinstance(word[1], dict)):
            raise Malformed(f"each word should be a list of its form and an object with {_BEGIN} and {_END}.")
        form, about = word
        form = values.checked(form, str, "a word's form")
        yield Word(form, values.piece([about.get(_BEGIN), about.get(_END)], f"the word “{form}”"))
