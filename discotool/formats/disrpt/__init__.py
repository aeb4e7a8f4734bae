"""DISRPT `.tok` and `.conllu` files with connective tags, in the dialects of 2021 to 2025."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.publishing import Provenance
from discotool.corpus.relations.coverage import status_at
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import ALTLEX, SIGNALLED, Relation
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.notes import Note
from discotool.corpus.text.segmentation import group_tokens
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, char_span, is_blank, shifted, token_range
from discotool.corpus.text.spelling import composed
from discotool.formats.disrpt import marks
from discotool.formats.disrpt.multiwords import NO_SPACE, as_written, by_word, inner_words, token_of_each_word
from discotool.formats.files import bare_name, read_lines

SUFFIXES = (".tok", ".conllu")

_NEWDOC = re.compile(r"#\s*newdoc(?:[ _]id)?\b\s*=?\s*(.*)")
_TEXT = re.compile(r"#\s*text\s*=\s*(.*)")
_ID = re.compile(r"\d{1,9}([-.]\d{1,9})?")
_TAG = re.compile(r"(?:Seg|Conn)=(?:([BI])?-Conn)|Conn=O", re.IGNORECASE)
# Keys written beside a B tag in a .conllu: the connective's type and senses, or, on a later piece of the
# connective, the number of its first word.
TYPE, SENSE, PIECE_OF = "ConnType", "ConnSense", "ConnPieceOf"
# Written on the first word of a connective that has a row in .rels. The value gives the connective's tokens,
# the row's two units, and the row's position among those with the same units, as in 4/1-2/4-6/1.
ROW = "ConnRow"
_TYPES = {kind.lower(): kind for kind in SIGNALLED}
_LABELS = TYPE, SENSE, PIECE_OF, ROW, *marks.KEYS
_SEGMENT_TAG = re.compile(r"BeginSeg=Yes|Seg=B-seg")


@dataclass(frozen=True)
class Dialect:
    newdoc: str
    begin: str
    inside: str
    outside: str
    multiwords_in_tok: bool = True


DIALECTS = {
    "2021": Dialect("# newdoc id = ", "Seg=B-Conn", "Seg=I-Conn", "", multiwords_in_tok=False),
    "2023": Dialect("# newdoc_id = ", "Seg=B-Conn", "Seg=I-Conn", ""),
    "2024": Dialect("# newdoc_id = ", "Conn=B-conn", "Conn=I-conn", "Conn=O"),
    "2025": Dialect("# newdoc id = ", "Conn=B-conn", "Conn=I-conn", "Conn=O"),
}


@dataclass
class Block:
    """The lines between two blank ones: a sentence in `.conllu`, a whole document in `.tok`."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    # For each word, its index in `lines`, its form, and B, I or O.
    rows: list[int] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)

    def comment(self, pattern: re.Pattern[str]) -> str | None:
        found = (pattern.fullmatch(line.strip()) for line in self.lines if line.startswith("#"))
        return next((match[1] for match in found if match), None)


@dataclass
class File:
    path: Path
    blocks: list[Block]

    @property
    def is_tok(self) -> bool:
        return bare_name(self.path).suffix.lower() == ".tok"

    @property
    def tags(self) -> list[str]:
        """The tags as the official scorer reads them, ignoring any on multiword lines."""
        return [_tag_of(column) for column in self.last_columns()]

    @property
    def forms(self) -> list[str]:
        return [form for block in self.blocks for form in block.forms]

    def last_columns(self) -> Iterator[str]:
        return (block.lines[row].rpartition("\t")[2] for block in self.blocks for row in block.rows)

    @property
    def dialect(self) -> Dialect:
        """The dialect, judged by the tags alone.

        A file without tags is taken to be in the current dialect.
        """
        old = any(DIALECTS["2021"].begin in column for column in self.last_columns())
        return DIALECTS["2021" if old else "2025"]


def parse(path: Path, encoding: str = "utf-8") -> File:
    blocks: list[Block] = []
    block, inherited = None, ""
    for number, line in enumerate(read_lines(path, encoding), start=1):
        if not line.strip():
            # Comments that stand alone belong to the words after them.
            block = block if block and not block.rows else None
            continue
        if block is None or (block.rows and _NEWDOC.fullmatch(line.strip())):
            block = Block(number)
            blocks.append(block)
        if line.startswith("#"):
            block.lines.append(line)
            continue
        columns = line.split("\t")
        if len(columns) < 10 or any(map(str.strip, columns[10:])) or not _ID.fullmatch(columns[0].strip()):
            raise DiscotoolError(
                f"{path}, line {number}: expected a number and nine more tab-separated columns, "
                f"as in a DISRPT file, but found “{line[:40]}”."
            )
        columns = [columns[0].strip(), *columns[1:9], columns[9].strip()]
        tag = _tag_of(columns[9])
        if columns[0].isdigit():
            block.rows.append(len(block.lines))
            block.forms.append(columns[1])
            block.tags.append(inherited if tag == "O" and inherited else tag)
            inherited = ""
        elif tag != "O" and "-" in columns[0]:
            # The 2021 Turkish corpus tags some multiword lines instead of their first word.
            inherited = tag
        block.lines.append("\t".join(columns))
    blocks = [block for block in blocks if block.rows]
    if not blocks:
        raise DiscotoolError(f"{path} holds no tokens.")
    return File(path, blocks)


def _tag_of(column: str) -> str:
    matches = (_TAG.fullmatch(value) for value in column.split("|"))
    return next((match[1].upper() for match in matches if match and match[1]), "O")


def tags_in(lines: Sequence[str]) -> list[str]:
    """Returns B, I or O for each word of a sentence's lines."""
    return [_tag_of(line.rpartition("\t")[2]) for line in lines if line.partition("\t")[0].isdigit()]


def follows_gap(tags: Sequence[str], word: int) -> bool:
    """Whether the word begins a later piece of a connective with I, as in the 2023 Thai corpus."""
    return tags[word] == "I" and (word == 0 or tags[word - 1] == "O")


def without_tag(column: str) -> tuple[list[str], int]:
    """Returns the last column's values without the tag and its labels, and the index where the tag goes."""
    values = [value for value in column.split("|") if value != "_" and value.partition("=")[0] not in _LABELS]
    others = [value for value in values if not _TAG.fullmatch(value)]
    return others, next((i for i, value in enumerate(values) if _TAG.fullmatch(value)), len(others))


def tag_ranges(tags: Sequence[str]) -> list[Piece]:
    """Returns the word ranges of the connectives' pieces. An I after a gap starts one too."""
    ranges: list[Piece] = []
    for index, tag in enumerate(tags):
        if tag == "I" and ranges and ranges[-1][1] == index:
            ranges[-1] = (ranges[-1][0], index + 1)
        elif tag != "O":
            ranges.append((index, index + 1))
    return ranges


def range_tags(ranges: Sequence[Piece], length: int) -> list[str]:
    tags = ["O"] * length
    for first, end in ranges:
        tags[first:end] = ["B", *"I" * (end - first - 1)]
    return tags


def is_masked(forms: Sequence[str]) -> bool:
    return sum(not form.strip("_") for form in forms) > 0.9 * len(forms)


def masked_message(what: str) -> str:
    return (
        f"{what} is masked: its words are underscores, because DISRPT distributes licensed text that way. "
        "Restore them with the shared task's utils/process_underscores.py and your copy of the corpus, "
        "then try again."
    )


def _block_text(block: Block, *, written: bool) -> tuple[str, Span]:
    """Returns a block's text and its tokens' offsets.

    The text is the `# text` comment if the words match it, and otherwise the words joined together.
    """
    spaced = [NO_SPACE not in block.lines[row] for row in block.rows]
    forms, spaced = as_written(block.lines, block.forms, spaced) if written else (block.forms, spaced)
    text = block.comment(_TEXT) or ""
    return _found_in(text, forms) or _found_in(text, block.forms) or _joined(forms, spaced)


def _found_in(text: str, forms: Sequence[str]) -> tuple[str, Span] | None:
    tokens, at = [], 0
    for form in forms:
        start = text.find(form, at)
        if start < 0 or not is_blank(text[at:start]):
            return None
        at = start + len(form)
        tokens.append((start, at))
    return text[:at], tuple(tokens)


def _joined(forms: Sequence[str], spaced: Sequence[bool]) -> tuple[str, Span]:
    parts, tokens, at = [], [], 0
    for form, has_space in zip(forms, spaced, strict=True):
        tokens.append((at, at + len(form)))
        parts.append(form + " " if has_space else form)
        at += len(parts[-1])
    return "".join(parts)[: tokens[-1][1]], tuple(tokens)


def block_sentences(
    file: File, block: Block, language: str, *, written: bool = False
) -> tuple[str, list[Sentence]]:
    """Returns a block's text and its sentences, each with the file's lines for it.

    With `written`, a multiword appears in the text as it is written, and its words divide that text between
    them.
    """
    text, tokens = _block_text(block, written=written)
    token_of = token_of_each_word(block.lines, len(tokens))
    starts = {word for word, row in enumerate(block.rows) if marks.opens_sentence(block.lines[row])}
    if file.is_tok and not starts:
        firsts = (
            token_range(sentence.extent, tokens)[0] for sentence in group_tokens(text, tokens, language)
        )
        starts = {bisect_left(token_of, first) for first in firsts}
    if starts:
        starts -= inner_words(block.lines)
    sentences = []
    line = 0
    for first_word, end_word in pairwise(sorted(starts | {0, len(block.rows)})):
        group = tokens[token_of[first_word] : token_of[end_word - 1] + 1]
        end = block.rows[end_word - 1] + 1 if end_word < len(block.rows) else len(block.lines)
        lines = tuple(row for row in block.lines[line:end] if not _NEWDOC.fullmatch(row.strip()))
        sentences.append(Sentence(group[0][0], group[-1][1], group, lines))
        line = end
    return text, sentences


def read(
    path: Path, language: str, scheme: Scheme, warnings: list[str], *, encoding: str = "utf-8"
) -> Iterator[Document]:
    file = parse(path, encoding)
    if is_masked(file.forms):
        raise DiscotoolError(masked_message(str(path)))
    has_statuses = any(marks.status_in(block.lines) for block in file.blocks)
    covers = _covers(file, warnings, has_statuses=has_statuses)
    for name, blocks in _named_groups(file):
        if is_masked([form for block in blocks for form in block.forms]):
            left_out = masked_message(f"{path}, line {blocks[0].first_line}: {name}, left out,")
            warnings.append(Note(left_out, "masked", name))
            continue
        document = Document(composed(name), language, "", [], covers=covers, source=path.name)
        document.origin = "tok" if file.is_tok else "conllu"
        texts, offset = [], 0
        statuses: list[Provenance | None] = []
        accepted: set[int] = set()
        for block in blocks:
            text, sentences = block_sentences(file, block, language, written=True)
            texts.append(text)
            tokens: list[Piece] = []
            status = None
            for sentence in sentences:
                status = marks.status_in(sentence.lines) or status
                statuses.append(status)
                moved = shifted(sentence.tokens, offset)
                document.sentences.append(Sentence(moved[0][0], moved[-1][1], moved, sentence.lines))
                tokens.extend(by_word(document.sentences[-1]).tokens)
            _add_connectives(document, path, block, tokens, scheme, warnings)
            for token, row in zip(tokens, block.rows, strict=True):
                if marks.BY_PERSON in block.lines[row]:
                    accepted.add(token[0])
            offset += len(text) + 1
        document.text = "\n".join(texts)
        yield _as_marked(document, statuses, accepted) if any(statuses) else document


def _as_marked(document: Document, statuses: Sequence[Provenance | None], accepted: set[int]) -> Document:
    """Gives each sentence its status, and sets the model's connectives apart.

    `accepted` has the offsets at which a person's connectives begin.
    """
    reviews = []
    for sentence, status in zip(document.sentences, statuses, strict=True):
        covers = Covers.EXPLICIT if marks.EXPLICIT_ONLY in sentence.lines else document.covers
        reviews.append(
            Review(*sentence.extent, (status or Provenance.REVIEWED).status, covers or Covers.ALTLEX)
        )

    def is_models(relation: Relation) -> bool:
        return status_at(relation, reviews) == Status.UNSEEN and relation.anchor[0] not in accepted

    return replace(document, reviews=reviews).sorted_by(document.relations, is_models)


def has_labels(lines: Sequence[str]) -> bool:
    return any(f"{name}=" in line.rpartition("\t")[2] for line in lines for name in (TYPE, SENSE, ROW))


def _add_connectives(
    document: Document, path: Path, block: Block, tokens: Sequence[Piece], scheme: Scheme, warnings: list[str]
) -> None:
    """Adds the block's connectives to the document that has its sentences. `tokens` has one a word."""
    relations = document.relations
    # Indices in `relations`, by the number of the connective's first word.
    by_number: dict[str, int] = {}
    for first, end in tag_ranges(block.tags):
        line = block.first_line + block.rows[first]
        columns = block.lines[block.rows[first]].split("\t")
        labels = dict(value.partition("=")[::2] for value in columns[9].split("|"))
        span = char_span([(first, end)], tokens)
        where = f"{path}, line {line}"
        earlier = by_number.get(labels.get(PIECE_OF, ""))
        if earlier is None and follows_gap(block.tags, first):
            earlier = _connective_before(document, span[0], where, warnings)
        if earlier is not None:
            signal = tuple(dict.fromkeys(relations[earlier].signal + span))
            relations[earlier] = replace(relations[earlier], signal=signal)
            continue
        kind = _TYPES.get(labels.get(TYPE, "").lower())
        if TYPE in labels and not kind:
            raise DiscotoolError(f"{where}: “{labels[TYPE]}” is not one of {', '.join(SIGNALLED)}.")
        senses = tuple(filter(None, map(scheme.read, labels.get(SENSE, "").split(";"))))
        warnings += scheme.unknown(senses, where)
        by_number.setdefault(columns[0], len(relations))
        relations.append(Relation(kind, span, senses, source_line=line))


def _connective_before(document: Document, piece: Piece, where: str, warnings: list[str]) -> int | None:
    """Returns the index of the last connective, if it reaches the piece's sentence or the one before that."""
    number = bisect_left(document.sentences, piece[1], key=lambda sentence: sentence.end)
    reach = document.sentences[max(0, number - 1)].start
    if document.relations and document.relations[-1].signal[-1][1] > reach:
        about = (
            f"{where}: an I tag follows a gap, so it is read as a later piece of the connective before it."
        )
        warnings.append(Note(about, "I after a gap", document.name))
        return len(document.relations) - 1
    about = f"{where}: an I tag has no connective before it, so it is read as the start of one."
    warnings.append(Note(about, "I without B", document.name))
    return None


def _covers(file: File, warnings: list[str], *, has_statuses: bool) -> Covers | None:
    # The older dialects have no tag at all where there is no connective.
    if not (has_statuses or any(_TAG.search(column) for column in file.last_columns())):
        segmented = any(_SEGMENT_TAG.search(column) for column in file.last_columns())
        held = "marks discourse units, not connectives" if segmented else "has no connective tags"
        warnings.append(
            Note(f"{file.path} {held}, so its sentences are imported as unseen.", held, file.path.name)
        )
        return None
    corpus = re.search(r"\.(gum|gentle)_", file.path.name.lower())
    if not corpus or any(f"{TYPE}={ALTLEX}" in column for column in file.last_columns()):
        return Covers.ALTLEX
    about = (
        f"{file.path} is taken for {corpus[1].upper()} by its name. That corpus leaves AltLex untagged, so "
        "its sentences count as reviewed for explicit connectives only. If the file is from another "
        "corpus, rename it."
    )
    warnings.append(Note(about, "coverage", file.path.name))
    return Covers.EXPLICIT


def _named_groups(file: File) -> list[tuple[str, list[Block]]]:
    """Groups the blocks into documents. Without names, each .tok block or each 100 sentences make one."""
    groups: list[tuple[str, list[Block]]] = []
    named = False
    for block in file.blocks:
        name = block.comment(_NEWDOC)
        named = named or name is not None
        if name is not None or not groups or (not named and (file.is_tok or len(groups[-1][1]) == 100)):
            groups.append((name or f"{file.path.stem}-{len(groups) + 1}", []))
        groups[-1][1].append(block)
    return groups
