"""Writes DISRPT `.tok` and `.conllu` files."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TextIO

from discotool.corpus.publishing import Provenance
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, is_blank
from discotool.corpus.training.examples import Label
from discotool.formats.disrpt import (
    PIECE_OF,
    ROW,
    SENSE,
    TYPE,
    Block,
    Dialect,
    File,
    directions,
    marks,
    range_tags,
    without_tag,
)
from discotool.formats.disrpt.multiwords import NO_SPACE


@dataclass(frozen=True)
class TaggedSentence:
    # The sentence's position in the document, counted from 1.
    number: int
    sentence: Sentence
    # The sentence's tokens, cut further where a connective begins or ends inside one.
    tokens: Span
    ranges: Sequence[Piece]
    # The connectives whose type and senses go beside their tags.
    labels: Sequence[Label] = ()
    # By the index of a token, the values of `ROW` for the connectives that begin there.
    rows: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # Tags are a model's unless the caller says that a person has checked them.
    status: Provenance = Provenance.MODEL
    # Whether its review left AltLex out.
    is_explicit_only: bool = False
    # By the index of a token, the marks that say which labels there are a person's, and which a model's.
    origins: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # The indices of the tokens that begin a piece with I instead of B.
    continuing: Collection[int] = ()

    @property
    def tags(self) -> list[str]:
        tags = range_tags(self.ranges, len(self.tokens))
        return ["I" if index in self.continuing else tag for index, tag in enumerate(tags)]

    @property
    def keeps_lines(self) -> bool:
        return bool(self.sentence.lines) and self.tokens == self.sentence.tokens

    def forms(self, text: str) -> tuple[str, ...]:
        return (self.sentence if self.keeps_lines else Sentence(0, 0, self.tokens)).forms(text)


def write_document(
    tok: TextIO,
    conllu: TextIO,
    name: str,
    text: str,
    sentences: Sequence[TaggedSentence],
    dialect: Dialect,
    *,
    by_sense: bool | None = None,
    with_statuses: bool = False,
) -> None:
    """Writes a document to both files. Unless `by_sense` is None, a comment says what `dir` means.

    A wholly reviewed document gets no statuses, except in the .conllu if `with_statuses` is set.
    """
    is_marked = any(tagged.status != Provenance.REVIEWED for tagged in sentences)
    for file in (tok, conllu):
        file.write(f"{dialect.newdoc}{name}\n")
    if by_sense is not None:
        conllu.write(f"{directions.comment(by_sense)}\n")
    words = 0
    for tagged in sentences:
        comments, rows = _rows(name, text, tagged)
        if is_marked or with_statuses:
            comments.append(marks.comment(tagged.status))
            if tagged.is_explicit_only:
                comments.append(marks.EXPLICIT_ONLY)
        conllu.writelines(f"{comment}\n" for comment in comments)
        tags = tagged.tags
        labels = _label_values(tagged)
        first = next(int(row[0]) for row in rows if row[0].isdigit())
        word = 0
        for row in rows:
            tag = labelled = ""
            tok_marks: list[str] = []
            if row[0].isdigit():
                tag = _spelled(tags[word], dialect)
                tok_marks += tagged.origins.get(word, ())
                labelled = "|".join(filter(None, [tag, *labels[word], *tok_marks]))
                if is_marked and word == 0:
                    tok_marks.insert(0, f"{marks.STATUS}={tagged.status}")
                word += 1
            row[marks.TOK_COLUMN] = marks.in_column(row[marks.TOK_COLUMN])
            _write_row(conllu, [_renumbered(row[0], 1 - first), *row[1:9], _with_tag(row[9], labelled)])
            if row[0].isdigit() or ("-" in row[0] and dialect.multiwords_in_tok):
                columns = [_renumbered(row[0], words + 1 - first), row[1], *"_" * 7, tag or "_"]
                columns[marks.TOK_COLUMN] = "|".join(tok_marks) or "_"
                _write_row(tok, columns)
        conllu.write("\n")
        words += len(tagged.tokens)
    tok.write("\n")


def write_retagged(output: TextIO, file: File, tags: Sequence[Sequence[str]], dialect: Dialect) -> None:
    """Writes `file` with a model's tags, one list per block. It marks them so, and changes nothing else."""
    for block, new in zip(file.blocks, tags, strict=True):
        output.writelines(f"{line}\n" for line in _retagged(block, new, dialect, is_tok=file.is_tok))
        output.write("\n")


def _retagged(block: Block, tags: Sequence[str], dialect: Dialect, *, is_tok: bool) -> Iterator[str]:
    by_row = dict(zip(block.rows, tags, strict=True))
    needs_comment = not is_tok
    for row, line in enumerate(block.lines):
        if line.startswith("#"):
            if not marks.is_comment(line):
                yield line
            continue
        if needs_comment:
            yield marks.comment(Provenance.MODEL)
            needs_comment = False
        status = []
        if marks.opens_sentence(line):
            status = [f"{marks.STATUS}={Provenance.MODEL}"]
        elif is_tok and row == block.rows[0]:
            status = [f"{marks.DOCUMENT_STATUS}={Provenance.MODEL}"]
        columns = line.split("\t")
        columns[marks.TOK_COLUMN] = marks.in_column(columns[marks.TOK_COLUMN], status)
        columns[-1] = _with_tag(columns[-1], _spelled(by_row[row], dialect) if row in by_row else "")
        yield "\t".join(columns)


def _rows(name: str, text: str, tagged: TaggedSentence) -> tuple[list[str], list[list[str]]]:
    sentence = tagged.sentence
    imported = (line for line in sentence.lines if line.startswith("#") and not marks.is_comment(line))
    comments = [line for line in imported if not line.startswith(directions.COMMENT)] or [
        f"# sent_id = {name}-{tagged.number}",
        f"# text = {' '.join(text[sentence.start : sentence.end].split())}",
    ]
    if tagged.keeps_lines:
        return comments, [line.split("\t") for line in sentence.lines if not line.startswith("#")]
    rows = []
    for number, (start, end) in enumerate(tagged.tokens, start=1):
        form = " ".join(text[start:end].split())
        rows.append([str(number), form, *"_" * 7, "_" if _is_spaced(text, end) else NO_SPACE])
    return comments, rows


def _is_spaced(text: str, end: int) -> bool:
    """Whether white space or the end of the text follows a token, apart from invisible marks."""
    while end < len(text) and not text[end].isspace():
        if not is_blank(text[end]):
            return False
        end += 1
    return True


def _label_values(tagged: TaggedSentence) -> list[list[str]]:
    """Returns, for each word, the type, sense, piece and row values to write beside its tag."""
    values: list[list[str]] = [[] for _ in tagged.tokens]
    for label in tagged.labels:
        (first, _), *later = label.ranges
        senses = ";".join(dict.fromkeys(" ".join(s.replace("|", " ").split()) for s in label.senses))
        values[first] = [f"{key}={value}" for key, value in ((TYPE, label.type), (SENSE, senses)) if value]
        for start, _ in later:
            values[start] = [f"{PIECE_OF}={first + 1}"]
    for index, rows in tagged.rows.items():
        values[index].append(f"{ROW}={';'.join(rows)}")
    return values


def _spelled(tag: str, dialect: Dialect) -> str:
    return {"B": dialect.begin, "I": dialect.inside, "O": dialect.outside}[tag]


def _with_tag(column: str, tag: str) -> str:
    others, position = without_tag(column)
    others.insert(position, tag)
    return "|".join(filter(None, others)) or "_"


def _renumbered(ids: str, by: int) -> str:
    """Shifts `7`, both ends of `7-8`, and the 7 of `7.1`."""
    return re.sub(r"(?<![.\d])\d+", lambda number: str(int(number[0]) + by), ids)


def _write_row(file: TextIO, columns: Sequence[str]) -> None:
    file.write("\t".join(columns) + "\n")
