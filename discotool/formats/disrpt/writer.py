"""Writes DISRPT `.tok` and `.conllu` files."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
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

# A line of a .conllu: its id, its form, the seven columns of its parse as one text, and the last column.
_Row = tuple[str, str, str, str]

_NO_PARSE = "\t".join("_" * 7)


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
        for index in self.continuing:
            tags[index] = "I"
        return tags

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
        comments = _comments(name, text, tagged)
        if is_marked or with_statuses:
            comments.append(marks.comment(tagged.status))
            if tagged.is_explicit_only:
                comments.append(marks.EXPLICIT_ONLY)
        tok_lines, conllu_lines = _lines(text, tagged, dialect, words_before=words, is_marked=is_marked)
        tok.write("".join(tok_lines))
        conllu.write("\n".join([*comments, *conllu_lines, "\n"]))
        words += len(tagged.tokens)
    tok.write("\n")


def _lines(
    text: str, tagged: TaggedSentence, dialect: Dialect, *, words_before: int, is_marked: bool
) -> tuple[list[str], list[str]]:
    """Returns the sentence's lines for the .tok, with their line ends, and for the .conllu, without."""
    rows = _rows(text, tagged)
    spelled = _spellings(dialect)
    tags = tagged.tags
    beside = _label_values(tagged)
    in_tok = {word: _parse_with(origins) for word, origins in tagged.origins.items()}
    if is_marked:
        in_tok[0] = _parse_with([f"{marks.STATUS}={tagged.status}", *tagged.origins.get(0, ())])
    shift = 1 - next(int(row[0]) for row in rows if row[0].isdigit())
    tok = []
    conllu = []
    word = 0
    for ids, form, parse, last in rows:
        if ids.isdigit():
            number = int(ids) + shift
            tag = spelled[tags[word]]
            labelled = "|".join(filter(None, [tag, *beside[word]])) if word in beside else tag
            conllu.append(f"{number}\t{form}\t{parse}\t{_with_tag(last, labelled)}")
            tok.append(f"{words_before + number}\t{form}\t{in_tok.get(word, _NO_PARSE)}\t{tag or '_'}\n")
            word += 1
            continue
        conllu.append(f"{_renumbered(ids, shift)}\t{form}\t{parse}\t{_with_tag(last, '')}")
        if "-" in ids and dialect.multiwords_in_tok:
            tok.append(f"{_renumbered(ids, words_before + shift)}\t{form}\t{_NO_PARSE}\t_\n")
    return tok, conllu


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
        columns[-1] = _with_tag(columns[-1], _spellings(dialect)[by_row[row]] if row in by_row else "")
        yield "\t".join(columns)


def _comments(name: str, text: str, tagged: TaggedSentence) -> list[str]:
    sentence = tagged.sentence
    imported = (line for line in sentence.lines if line.startswith("#") and not marks.is_comment(line))
    return [line for line in imported if not line.startswith(directions.COMMENT)] or [
        f"# sent_id = {name}-{tagged.number}",
        f"# text = {' '.join(text[sentence.start : sentence.end].split())}",
    ]


def _rows(text: str, tagged: TaggedSentence) -> list[_Row]:
    if tagged.keeps_lines:
        return [_imported_row(line) for line in tagged.sentence.lines if not line.startswith("#")]
    return [
        (
            str(number),
            " ".join(text[start:end].split()),
            _NO_PARSE,
            "_" if _is_spaced(text, end) else NO_SPACE,
        )
        for number, (start, end) in enumerate(tagged.tokens, start=1)
    ]


def _imported_row(line: str) -> _Row:
    columns = line.split("\t")
    columns[marks.TOK_COLUMN] = marks.in_column(columns[marks.TOK_COLUMN])
    return columns[0], columns[1], "\t".join(columns[2:9]), columns[9]


def _parse_with(tok_marks: Sequence[str]) -> str:
    """Returns the seven columns of a .tok that are empty but for these marks."""
    columns = ["_"] * 10
    columns[marks.TOK_COLUMN] = "|".join(tok_marks) or "_"
    return "\t".join(columns[2:9])


def _is_spaced(text: str, end: int) -> bool:
    """Whether white space or the end of the text follows a token, apart from invisible marks."""
    while (following := text[end : end + 1]) and not following.isspace():
        if following.isprintable() or not is_blank(following):
            return False
        end += 1
    return True


def _label_values(tagged: TaggedSentence) -> dict[int, list[str]]:
    """Returns, by a word's index, the type, sense, piece, row and origin values to write beside its tag."""
    values: dict[int, list[str]] = {}
    for label in tagged.labels:
        (first, _), *later = label.ranges
        senses = ";".join(dict.fromkeys(" ".join(s.replace("|", " ").split()) for s in label.senses))
        values[first] = [f"{key}={value}" for key, value in ((TYPE, label.type), (SENSE, senses)) if value]
        for start, _ in later:
            values[start] = [f"{PIECE_OF}={first + 1}"]
    for index, rows in tagged.rows.items():
        values.setdefault(index, []).append(f"{ROW}={';'.join(rows)}")
    for index, origins in tagged.origins.items():
        values.setdefault(index, []).extend(origins)
    return values


def _spellings(dialect: Dialect) -> dict[str, str]:
    return {"B": dialect.begin, "I": dialect.inside, "O": dialect.outside}


# Nearly all words have one of a few columns and tags.
@lru_cache(maxsize=1024)
def _with_tag(column: str, tag: str) -> str:
    others, position = without_tag(column)
    others.insert(position, tag)
    return "|".join(filter(None, others)) or "_"


def _renumbered(ids: str, by: int) -> str:
    """Shifts `7`, both ends of `7-8`, and the 7 of `7.1`."""
    return re.sub(r"(?<![.\d])\d+", lambda number: str(int(number[0]) + by), ids)
