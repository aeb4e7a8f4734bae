"""Corpora and projects of any size, made of altered copies of the public corpora."""

import random
import re
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from common import discotool

from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.reviews import Status
from discotool.models.jobs import Batch, Read, Readings
from discotool.project.file.layers import annotated_documents
from discotool.project.file.opening import open_project
from discotool.project.models.encoders import prepare_encoder
from discotool.project.pairs import browsing, suggesting
from discotool.project.runners import InProcess, Priority
from discotool.project.team import adjudicating
from discotool.store.edits import writes
from discotool.store.edits.annotations import Edit
from discotool.store.pairs.loading import place_of

LINES_IN_A_DOCUMENT = 80
# How many pairs of NTREX the models read for a project of any size.
_ORIGINALS = 400
_RULED_DOCUMENTS = 20
# Shorter words may be abbreviations, which decide where a sentence ends.
_ALTERED_WORD = re.compile(r"[a-z]{4,}|[一-鿿]{2,}")
_SPAN = re.compile(r"(\d+)\.\.(\d+)")


class Replay:
    """Has the real models read each original once. A copy of it has its number as a last word."""

    def __init__(self) -> None:
        self.predictions: dict[Any, Any] = {}
        self.alignments: dict[Any, Any] = {}
        self.chances: dict[Any, Any] = {}
        self.near_misses: dict[Any, Any] = {}

    def run(self, job: Read, priority: Priority, progress: Any = None) -> Readings:
        pairs = [(source[:-1], target[:-1]) for source, target in job.to_align]
        new = list(dict.fromkeys(pair for pair in pairs if pair not in self.alignments))
        if new:
            batches = [
                Batch(model=b.model, language=b.language, sentences=[words[:-1] for words in b.sentences])
                for b in job.to_tag
            ]
            read = InProcess().run(Read(encoder=job.encoder, to_tag=batches, to_align=new), priority)
            self.predictions |= read.predictions
            self.chances |= read.chances
            self.near_misses |= read.near_misses
            self.alignments |= zip(new, read.alignments, strict=True)
        tagged = {
            (b.language, w): self.predictions[b.language, w[:-1]] for b in job.to_tag for w in b.sentences
        }
        chances = {key: self.chances.get((key[0], key[1][:-1]), {}) for key in tagged}
        near = {key: self.near_misses.get((key[0], key[1][:-1]), []) for key in tagged}
        return Readings(
            predictions=tagged,
            alignments=[self.alignments[pair] for pair in pairs],
            chances=chances,
            near_misses=near,
        )


def build_gold(corpus: Path, language: str, folder: Path, copies: int) -> None:
    """Makes two annotators' PDTB folders, `corpus` and `second`, and projects `solo` and `team` of them."""
    project = folder / "building.discotool"
    write_copies(corpus, folder / "corpus", copies)
    second_opinion(folder / "corpus", folder / "second")
    discotool("import", project, folder / "corpus", "--lang", language, "--annotator", "first")
    shutil.copyfile(project, folder / "solo.discotool")
    discotool("merge", project, folder / "second", "--annotator", "second")
    project.rename(folder / "team.discotool")


def build_pairs(english: Path, translation: Path, folder: Path, size: int) -> None:
    """Makes the files of a parallel text, and a project `solo` of them with suggestions, half reviewed."""
    project = folder / "building.discotool"
    texts = [folder / "en.txt", folder / translation.name]
    for original, copy in zip((english, translation), texts, strict=True):
        write_numbered_lines(original, copy, size, _ORIGINALS)
    write_document_ids(folder / "ids.txt", size)
    options = "--lang", f"en,{translation.stem}", "--documents", folder / "ids.txt", "--annotator", "first"
    discotool("import", project, *texts, *options)
    discotool("split", project)
    replay_suggestions(project, Replay())
    accept_half(project, size)
    project.rename(folder / "solo.discotool")


def write_numbered_lines(original: Path, copy: Path, size: int, originals: int | None = None) -> None:
    """Repeats a file's first lines until there are `size`, each with the number of its copy."""
    lines = original.read_text(encoding="utf-8").splitlines()[:originals]
    with copy.open("w", encoding="utf-8") as file:
        file.writelines(f"{lines[n % len(lines)]} {n // len(lines)}\n" for n in range(size))


def write_document_ids(path: Path, size: int) -> None:
    path.write_text("".join(f"talk_{n // LINES_IN_A_DOCUMENT}\n" for n in range(size)), encoding="utf-8")


def replay_suggestions(project: Path, replay: Replay) -> None:
    with closing(open_project(project)) as opened:
        prepare_encoder(opened, "labse")
        suggesting.suggest(opened, replay, batch_size=1000)  # type: ignore[arg-type]


def accept_half(project: Path, size: int) -> None:
    """Reviews the first half of each document as a curator who agrees with every sure suggestion."""
    with closing(open_project(project)) as opened:
        for first in range(1, size + 1, LINES_IN_A_DOCUMENT):
            last = min(first + LINES_IN_A_DOCUMENT // 2, size + 1)
            pairs = browsing.pairs(opened, list(range(first, last)))
            places = [place_of(side) for pair in pairs for side in pair.sides]
            # One step for each document, since a step for each pair would take many minutes.
            with opened.store.gesture() as connection:
                edit = Edit(connection, opened.store.annotator)
                sure = [(pair, mark) for pair in pairs for match in match_pair(pair) for mark in match.sure]
                kept = (writes.keeping_mark(edit, pair.sides[mark.side], mark, mark) for pair, mark in sure)
                edit.write([write for of_mark in kept for write in of_mark])
                for place in places:
                    edit.set_status(place, Status.REVIEWED)
                edit.record(f"Accept {len(pairs)} pairs", places)


def rule_on_disputes(project: Path) -> None:
    """Takes the first annotator's version in a dispute of each of the first documents."""
    with closing(open_project(project)) as opened:
        for document in annotated_documents(opened, within=range(_RULED_DOCUMENTS + 1)):
            if case := next((case for case in document.cases if case.disputed), None):
                adjudicating.rule(opened, document, case, case.versions.get("first"), "See the guidelines.")


def write_copies(corpus: Path, folder: Path, copies: int) -> None:
    """Copies a PDTB corpus several times. The first copy is exact, and the others have texts of their own."""
    texts = {path: _read(path) for path in _files(corpus) if _is_text(path, corpus)}
    annotations = {path.name: path for path in _files(corpus) if path not in texts}
    signals = {
        word
        for path, text in texts.items()
        for signal in _signals(_read(annotations[path.name]), text)
        for word in _ALTERED_WORD.findall(signal)
    }
    for number in range(copies):
        for path in _files(corpus):
            content = _altered(texts[path], number, signals) if number and path in texts else _read(path)
            copy = folder / path.relative_to(corpus).with_stem(f"{path.stem}_copy{number}")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content.encode(errors="surrogateescape"))


def second_opinion(corpus: Path, folder: Path) -> Path:
    """Copies a PDTB corpus, with a tenth of the senses swapped and a twentieth of the relations dropped."""
    draws = random.Random(0)
    for path in _files(corpus):
        data, copy = path.read_bytes(), folder / path.relative_to(corpus)
        if not _is_text(path, corpus):
            records = [line.split(b"|") for line in data.split(b"\n") if draws.random() > 0.05]
            with_sense = [fields for fields in records if len(fields) > 8 and fields[8]]
            for fields in (fields for fields in with_sense if draws.random() < 0.1):
                fields[8] = draws.choice(with_sense)[8]
            data = b"\n".join(map(b"|".join, records))
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(data)
    return folder


def _files(corpus: Path) -> list[Path]:
    return [path for path in sorted(corpus.rglob("*")) if path.is_file()]


def _is_text(path: Path, corpus: Path) -> bool:
    return path.relative_to(corpus).parts[1].lower() == "raw"


def _read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def _signals(annotations: str, text: str) -> Iterator[str]:
    for record in annotations.splitlines():
        signal = record.partition("|")[2].partition("|")[0]
        yield from (text[int(start) : int(end)] for start, end in _SPAN.findall(signal))


def _altered(text: str, number: int, kept: set[str]) -> str:
    """Gives the words another last letter, so that no text counts as known and every offset still holds."""

    def altered(match: re.Match[str]) -> str:
        word = match.group()
        if word in kept:
            return word
        first_letter = "a" if word.isascii() else "天"
        return word[:-1] + chr(ord(first_letter) + number)

    return _ALTERED_WORD.sub(altered, text)
