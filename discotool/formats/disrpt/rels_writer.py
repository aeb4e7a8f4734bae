"""Writes DISRPT `.rels` files, with the token numbers of the `.tok` file beside them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple, TextIO

from discotool.corpus.relations.relation import ENTREL, HYPOPHORA, NOREL, Relation
from discotool.corpus.relations.senses import Scheme, are_spelled_alike, at_level
from discotool.corpus.text.spans import Piece, Span, char_span, overlaps, tidy, token_range, without
from discotool.formats.disrpt import directions
from discotool.formats.disrpt.rels import meaning
from discotool.formats.disrpt.writer import TaggedSentence

_COLUMNS = (
    *("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "u1_raw", "u2_raw", "s1_toks", "s2_toks"),
    *("unit1_sent", "unit2_sent", "dir", "rel_type", "orig_label", "label"),
)
_SINCE_2024 = ("u1_raw", "u2_raw", "rel_type")


class WrittenRow(NamedTuple):
    relation: Relation
    # Its two units, and its position among the rows with those units, as in 1-2/4-6/1.
    name: str
    # The tokens of both units, and the connective's, as ranges of their indices in the document.
    tokens: Span
    signal: Span

    @property
    def with_signal(self) -> str:
        """The value of `ROW` for its connective."""
        return f"{_ranges(self.signal)}/{self.name}"


class RelsWriter:
    """Writes a `.rels` file. `tally` counts the rows written and, by reason, the relations left out."""

    def __init__(
        self, year: str, scheme: Scheme, sense_counts: Mapping[str, int], tally: Counter[str]
    ) -> None:
        self._year, self._scheme, self._tally = year, scheme, tally
        self._columns = [column for column in _COLUMNS if year >= "2024" or column not in _SINCE_2024]
        self._label_of = cache(scheme.label)
        self._counts: Counter[str] = Counter()
        for sense, count in sense_counts.items():
            self._counts[at_level(sense, 2)] += count

    @property
    def header(self) -> str:
        return "\t".join(self._columns) + "\n"

    def write_document(
        self,
        file: TextIO,
        name: str,
        text: str,
        sentences: Sequence[TaggedSentence],
        relations: Iterable[Relation],
        *,
        by_sense: bool,
    ) -> list[WrittenRow]:
        """Writes a document's rows. The arguments of `relations` must lie within `sentences`.

        `by_sense` says whether their directions follow their senses, as in eng.pdtb.pdtb.
        """
        tokens = [token for sentence in sentences for token in sentence.tokens]
        forms = [form for sentence in sentences for form in sentence.forms(text)]
        # The index of each sentence's first token, and the end of the last.
        starts = list(accumulate((len(sentence.tokens) for sentence in sentences), initial=0))

        @cache
        def described(runs: Span) -> tuple[str, str]:
            """Returns the cells with these tokens' numbers and words. Neighbouring rows share most."""
            return _ranges(runs) or "_", _as_cell(_words(runs, forms))

        written, alike = [], Counter[str]()
        for relation in sorted(relations, key=lambda relation: relation.arguments[::-1]):
            units = [_token_runs(span, tokens) for span in _units(relation)]
            if reason := self._unfit(relation, units):
                self._tally[reason] += 1
                continue
            cells = {column: _as_cell(label) for column, label in self._labels(relation).items()}
            cells["doc"] = name
            if by_sense:
                arg2_is_first = _indices(units[1]) < _indices(units[0])
                is_reversed = directions.is_reversed(
                    relation.senses, self._labels(relation)["label"], self._year
                )
                cells["dir"] = "1>2" if arg2_is_first != is_reversed else "1<2"
            else:
                cells["dir"] = _as_cell(_direction(relation))
                arg2_is_first = cells["dir"] == "1>2"
            for n, unit in enumerate(units[::-1] if arg2_is_first else units, start=1):
                around = _joined(
                    (starts[bisect_right(starts, first) - 1], starts[bisect_right(starts, end - 1)])
                    for first, end in unit
                )
                raw = (text[start:end] for start, end in char_span(unit, tokens))
                cells[f"unit{n}_toks"], cells[f"unit{n}_txt"] = described(unit)
                cells[f"s{n}_toks"], cells[f"unit{n}_sent"] = described(around)
                cells[f"u{n}_raw"] = _as_cell(" <*> ".join(raw))
            file.write("\t".join(map(cells.__getitem__, self._columns)) + "\n")
            # An empty unit has nothing in the row's name.
            row = f"{cells['unit1_toks']}/{cells['unit2_toks']}".replace("_", "")
            alike[row] += 1
            signal = _token_runs(tidy(relation.signal, text), tokens)
            written.append(WrittenRow(relation, f"{row}/{alike[row]}", _joined(units[0] + units[1]), signal))
        self._tally["relations"] += len(written)
        return written

    def _unfit(self, relation: Relation, units: Sequence[Span]) -> str | None:
        if self._given(relation) and any(units):
            return None
        if relation.type in (ENTREL, NOREL):
            return "unrelated"
        if not (relation.arg1 and relation.arg2 and all(units)):
            return "without_arguments"
        if not _senses(relation):
            return "without_sense"
        return None if self._labels(relation)["label"] else "unlabelled"

    def _given(self, relation: Relation) -> dict[str, str]:
        """Returns the imported row's labels, if it was in this dialect and the senses are unchanged."""
        dialect, _, orig_label, label, *read = relation.rels_row or ("",) * 4
        dialect = dialect.removesuffix(directions.BY_SENSE)
        fits = label and dialect == max(self._year, "2023") and are_spelled_alike(read, meaning(relation))
        return {"orig_label": orig_label, "label": label} if fits else {}

    def _labels(self, relation: Relation) -> dict[str, str]:
        senses = _senses(relation)
        cells = {"rel_type": (relation.type or "_").lower(), "orig_label": ";".join(senses).lower()}
        if given := self._given(relation):
            return cells | given
        if self._year == "2025":
            known = self._scheme.labels.get(HYPOPHORA, "query") if relation.type == HYPOPHORA else None
            return cells | {"label": known or self._label_of(senses[0]) or ""}
        if self._year == "2024":
            return cells | {"label": at_level(senses[0], 2).lower()}
        rarest = min((at_level(sense, 2) for sense in senses), key=self._counts.__getitem__)
        return cells | {"orig_label": ";".join(senses), "label": rarest}


def _direction(relation: Relation) -> str:
    """Returns the imported direction, or else the order of the arguments, as in the shared task.

    The position of the connective does not matter.
    """
    if relation.rels_row and relation.rels_row[1]:
        return relation.rels_row[1]
    return (
        "1<2" if without(relation.arg1, relation.signal) <= without(relation.arg2, relation.signal) else "1>2"
    )


def _senses(relation: Relation) -> tuple[str, ...]:
    return (HYPOPHORA,) if relation.type == HYPOPHORA else relation.senses


def _units(relation: Relation) -> tuple[Span, Span]:
    """Returns Arg1 and Arg2. The connective has no column, so it is added to Arg2 unless it lies in Arg1."""
    arg1, arg2 = relation.arg1, relation.arg2
    if arg1 and arg2:
        arg2 += tuple(piece for piece in relation.signal if not overlaps((piece,), arg1))
    return arg1, arg2


def _as_cell(text: str) -> str:
    return " ".join(text.split()) or "_"


def _token_runs(span: Span, tokens: Sequence[Piece]) -> Span:
    return _joined([token_range(piece, tokens) for piece in span])


def _joined(ranges: Iterable[Piece]) -> Span:
    """Returns the ranges in order, without empty ones, and with those joined that overlap or meet."""
    runs: list[Piece] = []
    for first, end in sorted(ranges):
        if runs and first <= runs[-1][1]:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        elif first < end:
            runs.append((first, end))
    return tuple(runs)


def _indices(runs: Span) -> list[int]:
    return [index for run in runs for index in range(*run)]


def _ranges(runs: Span) -> str:
    return ",".join([str(end) if end - first == 1 else f"{first + 1}-{end}" for first, end in runs])


def _words(runs: Span, forms: Sequence[str]) -> str:
    return " <*> ".join([" ".join(forms[first:end]) for first, end in runs])
