"""A document with its sentences and relations, as a reader gives it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review
from discotool.corpus.text.sentences import Cue, Sentence
from discotool.corpus.text.spans import Span

# What a document was read from. If the same text arrives from a source later in this list, its spelling wins.
# "tok" stands for any file of words alone, "conllu" for words in sentences, and "pdtb" for offsets in a text.
ORIGINS = ("text", "subtitles", "tok", "conllu", "pdtb")


@dataclass
class Document:
    name: str
    language: str
    text: str
    sentences: list[Sentence]
    split: str = "train"
    # People's labels. Until `with_guesses_apart`, some may have `guessed_arguments`.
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
    # The labels that the file marks as a model's.
    suggestions: list[Relation] = field(default_factory=list)
    # The statuses of its sentences, in their order. None if the file does not state them.
    reviews: list[Review] | None = None
    # The sentences that a synthetic corpus did not keep. Nobody discarded them, so their status is unseen.
    left_out: Span = ()
    # The text as the file has it, if the reader moved marks. A project may hold the text in that form.
    unmended_text: str = ""
    # What its file says about it, such as the speaker.
    metadata: dict[str, str] = field(default_factory=dict)

    @property
    def readings(self) -> list[str]:
        """Returns the texts by which a project may know this document."""
        return [self.text, self.unmended_text] if self.unmended_text else [self.text]

    @property
    def labels(self) -> list[Relation]:
        return [*self.relations, *self.suggestions]

    def sorted_by(self, labels: Iterable[Relation], is_models: Callable[[Relation], bool]) -> "Document":
        """Returns the document with `labels` in the place of its own, each as a person's or a model's."""
        document = replace(self, relations=[], suggestions=[])
        for relation in labels:
            (document.suggestions if is_models(relation) else document.relations).append(relation)
        return document

    def with_guesses_apart(self) -> "Document":
        """Returns the document with only what people decided in its relations.

        A connective with a model's arguments loses them, and the whole relation becomes a suggestion.
        """
        relations = []
        guesses = []
        for relation in self.relations:
            if not relation.guessed_arguments:
                relations.append(relation)
                continue
            whole = replace(relation, rels_row=(), guessed_arguments=False)
            guesses.append(replace(whole, note="", source_line=None))
            if relation.signal:
                relations.append(replace(whole, arg1=(), arg2=()))
        return replace(self, relations=relations, suggestions=[*self.suggestions, *guesses])

    def as_suggestions(self) -> "Document":
        """Returns the document as a model's work, of which nothing is reviewed."""
        return replace(self, relations=[], suggestions=self.labels, covers=None, reviews=None, left_out=())
