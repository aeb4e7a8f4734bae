"""Writes documents into the task's files, one after another."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import TextIO

from discotool.corpus.disk.names import portable
from discotool.corpus.publishing import Provenance, PublishedRelation, PublishedSentence, PublishedText
from discotool.corpus.relations.relation import ALTLEXC, HYPOPHORA, NOREL, Relation, Role
from discotool.corpus.text.spans import Piece, tidy
from discotool.corpus.text.spelling import composed
from discotool.formats.conll16 import parses, records, remainder, senses
from discotool.formats.conll16.folders import PARSER_OUTPUT, RAW, RELATIONS
from discotool.formats.conll16.records import Origin, Tokens
from discotool.formats.conll16.values import Fields

_LINKERS = {Role.ARG1: "arg1", Role.ARG2: "arg2", Role.SIGNAL: "conn"}
# In characters, of up to four bytes each.
_LONGEST_ID = 50
_UNSAFE = re.compile(r"[^\w.-]|^\.|\.$")


class Writer:
    def __init__(self, open_file: Callable[[Path], TextIO], folder: Path, stack: ExitStack) -> None:
        """The files are complete once `stack` is closed."""
        self._open_file = open_file
        self._folder = folder
        self.paths: list[Path] = []
        # Counts the relations in relations.json as "relations", and what it lacks or says less exactly.
        self.tally: Counter[str] = Counter()
        self._relations = stack.enter_context(self._open(RELATIONS))
        self._add_parse = stack.enter_context(self._object_file(parses.NAME))
        self._output = stack.enter_context(self._open(PARSER_OUTPUT))
        self._add_remainder = stack.enter_context(self._object_file(remainder.NAME))
        self._numbers = count(1)
        self._taken: set[str] = set()

    def add(self, document: PublishedText) -> None:
        doc_id = self._doc_id(document.name)
        with self._open(f"{RAW}/{doc_id}") as file:
            file.write(document.text)
        sentences = [published.sentence for published in document.sentences]
        tokens = Tokens(document.text, sentences)
        linkers: dict[Piece, list[str]] = defaultdict(list)
        others = []
        for sentence in document.sentences:
            for published in sentence.relations:
                relation = published.relation
                number = next(self._numbers)
                origin = _origin(published, sentence)
                fields = records.written(
                    relation, origin, tokens, document.language, doc_id=doc_id, number=number
                )
                if reason := _why_unfit(fields):
                    self.tally[reason] += 1
                    others.append(fields)
                    continue
                self._write(fields, document.language)
                self._count(relation, fields, tokens)
                for role, name in _LINKERS.items():
                    for index in tokens.indices(getattr(relation, role)):
                        linkers[tokens.pieces[index]].append(f"{name}_{number}")
        self._add_parse(doc_id, parses.written(document.text, sentences, linkers))
        self._add_remainder(doc_id, remainder.written(document, others))

    def _write(self, fields: Fields, language: str) -> None:
        # Escaped to ASCII like the task's files, since its scripts open them without naming an encoding.
        self._relations.write(json.dumps(fields) + "\n")
        if senses.is_scored(fields["Sense"][0], language):
            self._output.write(json.dumps(records.as_parser_output(fields)) + "\n")
        else:
            self.tally["unscored"] += 1

    def _count(self, relation: Relation, fields: Fields, tokens: Tokens) -> None:
        ours = fields[records.OURS]
        self.tally.update(
            relations=1,
            by_model=ours["origin"] == Origin.MODEL,
            untyped=relation.type is None,
            constructions=relation.type == ALTLEXC,
            coarser="senses" in ours and senses.loses_detail(relation.senses, fields["Sense"]),
            several_senses=len(fields["Sense"]) > 1,
            inside_words=_cuts_a_token(relation, tokens),
        )

    def _doc_id(self, name: str) -> str:
        """Returns an id that no other document has, and that is a file's name on every system."""
        wanted = portable(_UNSAFE.sub("_", composed(name)[:_LONGEST_ID]) or "document")
        numbered = (f"{wanted}_{number}" for number in count(2))
        doc_id = wanted
        # Some file systems ignore case.
        while doc_id.casefold() in self._taken:
            doc_id = next(numbered)
        self._taken.add(doc_id.casefold())
        return doc_id

    def _open(self, name: str) -> TextIO:
        self.paths.append(self._folder / name)
        return self._open_file(self._folder / name)

    @contextmanager
    def _object_file(self, name: str) -> Iterator[Callable[[str, Fields], None]]:
        """Yields a function that adds a key to the one JSON object that the file holds."""
        is_first = True

        def add(key: str, value: Fields) -> None:
            nonlocal is_first
            file.write(f"{'' if is_first else ', '}{json.dumps(key)}: {json.dumps(value)}")
            is_first = False

        with self._open(name) as file:
            file.write("{")
            yield add
            file.write("}\n")


def _origin(published: PublishedRelation, sentence: PublishedSentence) -> Origin:
    if published.by_model:
        return Origin.MODEL
    return Origin.BULK_ACCEPTED if sentence.provenance == Provenance.BULK_ACCEPTED else Origin.PERSON


def _why_unfit(fields: Fields) -> str | None:
    """Returns the tally's key for a relation that the task's scripts cannot take."""
    if fields["Type"] in (NOREL, HYPOPHORA):
        return "other_types"
    if not (fields["Arg1"]["TokenList"] and fields["Arg2"]["TokenList"]):
        return "without_arguments"
    return None if fields["Sense"] else "without_sense"


def _cuts_a_token(relation: Relation, tokens: Tokens) -> bool:
    for role in records.PARTS:
        for start, end in tidy(getattr(relation, role), tokens.text):
            indices = tokens.indices(((start, end),))
            if indices and (tokens.pieces[indices[0]][0] < start or end < tokens.pieces[indices[-1]][1]):
                return True
    return False
