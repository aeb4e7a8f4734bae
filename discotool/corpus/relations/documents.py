"""A document with its sentences and relations, as a reader gives it."""

from dataclasses import dataclass, field

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import (
    Covers,
)
from discotool.corpus.text.sentences import Cue, Sentence

# What a document was read from. If the same text arrives from a source later in this list, its spelling wins.
ORIGINS = ("text", "subtitles", "tok", "conllu", "pdtb")


@dataclass
class Document:
    name: str
    language: str
    text: str
    sentences: list[Sentence]
    split: str = "train"
    relations: list[Relation] = field(default_factory=list)
    # None for a text that nobody has annotated.
    covers: Covers | None = None
    # The file that the relations' line numbers refer to.
    source: str = ""
    # The PDTB files it came from, byte for byte, by their path in the corpus.
    files: dict[str, bytes] = field(default_factory=dict)
    encoding: str = "utf-8"
    cues: list[Cue] = field(default_factory=list)
    # One of ORIGINS.
    origin: str = "text"
