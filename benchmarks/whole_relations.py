"""From raw text to whole explicit relations, scored by the rules of the CoNLL 2016 shared task."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser

from discotool.corpus.text.spans import is_punctuation
from discotool.formats.conll16.senses import is_scored
from discotool.project.exporting import ExportRequest, export
from discotool.project.file.opening import open_project

CORPORA = {"gdtb": "en", "ted-cdb": "zh", "pcc": "de"}
# A document's id, and numbers of its tokens.
Tokens = tuple[str, tuple[int, ...]]


@dataclass(frozen=True, kw_only=True)
class Explicit:
    connective: Tokens
    arg1: Tokens
    arg2: Tokens
    senses: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Score:
    right: int
    found: int
    gold: int

    def __str__(self) -> str:
        return f"{200 * self.right / max(1, self.found + self.gold):.2f}"


def words_of(folder: Path) -> dict[str, list[str]]:
    parses = json.loads((folder / "parses.json").read_text(encoding="utf-8"))
    return {
        doc_id: [form for sentence in document["sentences"] for form, _ in sentence["words"]]
        for doc_id, document in parses.items()
    }


def explicit_relations(folder: Path, *, trimmed: bool) -> list[Explicit]:
    """With `trimmed`, arguments lose the punctuation at their two ends, as in the task's English gold."""
    words = words_of(folder)

    def tokens(doc_id: str, addresses: Sequence[Sequence[int]], *, trim: bool) -> Tokens:
        numbers = [number for _, _, number, _, _ in addresses]
        inner = [number for number in numbers if not is_punctuation(words[doc_id][number])]
        if trim and inner:
            numbers = [number for number in numbers if inner[0] <= number <= inner[-1]]
        return doc_id, tuple(numbers)

    lines = (folder / "relations.json").read_text(encoding="utf-8").splitlines()
    return [
        Explicit(
            connective=tokens(fields["DocID"], fields["Connective"]["TokenList"], trim=False),
            arg1=tokens(fields["DocID"], fields["Arg1"]["TokenList"], trim=trimmed),
            arg2=tokens(fields["DocID"], fields["Arg2"]["TokenList"], trim=trimmed),
            senses=tuple(fields["Sense"]),
        )
        for fields in map(json.loads, lines)
        if fields["Type"] == "Explicit"
    ]


def exact(gold: Sequence[Explicit], found: Sequence[Explicit], part: Callable[[Explicit], Hashable]) -> Score:
    """Scores one part of the relations. It must have the very same tokens, in whatever relation."""
    both = Counter(map(part, gold)) & Counter(map(part, found))
    return Score(right=both.total(), found=len(found), gold=len(gold))


def whole(gold: Sequence[Explicit], found: Sequence[Explicit], language: str) -> Score:
    """Scores both arguments with the sense, which may be any of the gold's.

    As in the task, a gold relation is matched with the last one found between its arguments. Relations whose
    sense the task lacks do not count, nor does what is found in their place.
    """
    found = [relation for relation in found if is_scored(relation.senses[0], language)]
    by_arguments = {(relation.arg1, relation.arg2): relation for relation in found}
    scored = [relation for relation in gold if is_scored(relation.senses[0], language)]
    verdicts = [
        match.senses[0] in relation.senses
        for relation in scored
        if (match := by_arguments.get((relation.arg1, relation.arg2)))
    ]
    in_gold = {(relation.arg1, relation.arg2) for relation in gold}
    spurious = sum((relation.arg1, relation.arg2) not in in_gold for relation in found)
    return Score(right=sum(verdicts), found=len(verdicts) + spurious, gold=len(scored))


def parse(gold: Path, language: str, folder: Path) -> Path:
    """Returns the export of what the starter finds in the gold's texts, given nothing else."""
    texts = folder / "texts"
    shutil.copytree(gold / "raw", texts / "raw")
    (texts / "relations.json").touch()
    path = folder / "found.discotool"
    discotool("import", path, texts, "--lang", language)
    discotool("suggest", path)
    request = ExportRequest(
        output=folder / "found", format="conll16", subset="suggested", guess_arguments=True
    )
    with closing(open_project(path)) as project:
        export(project, request)
    if words_of(request.output) != words_of(gold):
        raise SystemExit(
            f"{request.output} has other tokens than {gold}, so their numbers cannot be compared."
        )
    return request.output


def report(corpus: Path, language: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    project = folder / "gold.discotool"
    discotool("import", project, corpus, "--lang", language)
    discotool("export", project, folder / "gold", "--format", "conll16")
    output = parse(folder / "gold", language, folder)
    for trimmed in (True, False):
        gold = explicit_relations(folder / "gold", trimmed=trimmed)
        found = explicit_relations(output, trimmed=trimmed)
        scores = {
            "connective": exact(gold, found, attrgetter("connective")),
            "Arg1": exact(gold, found, attrgetter("arg1")),
            "Arg2": exact(gold, found, attrgetter("arg2")),
            "both": exact(gold, found, attrgetter("arg1", "arg2")),
            "whole": whole(gold, found, language),
        }
        print(
            f"{folder.name:8} {'trimmed ' if trimmed else 'as drawn'} F1:",
            *(f"{name} {score} " for name, score in scores.items()),
            f"({len(gold)} gold, {scores['whole'].gold} with a scored sense; {len(found)} found)",
            flush=True,
        )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=("dev", "test"), default="test")
    arguments.add_argument("--only", choices=CORPORA, nargs="+", default=list(CORPORA))
    arguments.add_argument(
        "--keep", type=Path, help="a new folder for the exports, to give the task's scorer"
    )
    options = arguments.parse_args()
    with TemporaryDirectory() as scratch:
        for corpus in options.only:
            folder = (options.keep or Path(scratch)) / corpus
            report(options.corpora / corpus / options.split, CORPORA[corpus], folder)


if __name__ == "__main__":
    main()
