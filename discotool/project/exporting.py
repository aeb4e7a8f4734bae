"""Exports DISRPT files and word links."""

import re
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TextIO

from discotool.corpus.documents import Status
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.examples import sentence_labels
from discotool.corpus.languages import pick_language, three_letter_code
from discotool.corpus.pairs import QueueFilter
from discotool.corpus.progress import Progress, silent
from discotool.corpus.spans import char_span, clipped, split_tokens, tidy
from discotool.formats import pharaoh
from discotool.formats.disrpt import DIALECTS, SUFFIXES
from discotool.formats.disrpt_writer import TaggedSentence, write_document
from discotool.formats.files import replacing
from discotool.project import browsing
from discotool.project.opening import ProjectFile, languages
from discotool.project.reports import Report, counted
from discotool.store import counts, documents
from discotool.store.documents import Annotated

__all__ = ["DIALECTS"]

FORMATS = ("disrpt", "links")
SUBSETS = {
    "curated": (Status.REVIEWED, Status.BULK_ACCEPTED),
    "suggested": (Status.REVIEWED, Status.BULK_ACCEPTED, Status.UNSEEN),
}
_LOSSES = {
    "untied": "{} in several pieces: DISRPT starts each piece with its own B and cannot tie them.",
    "overlapping": "{} overlapping another: a token has one tag, so the explicit or longer one is kept.",
    "split": "{} with a token cut where a connective begins or ends inside it; any parse there is left out.",
}
_LINK_BATCH = 200


@dataclass(frozen=True)
class ExportRequest:
    output: Path
    format: str = "disrpt"
    language: str | None = None
    # By default the curated sentences, but the links of every pair.
    subset: str | None = None
    dialect: str = "2025"
    altlex: bool = True


def export(db: ProjectFile, request: ExportRequest, progress: Progress = silent) -> Report:
    for value, allowed in ((request.format, FORMATS), (request.subset, SUBSETS), (request.dialect, DIALECTS)):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    if request.output.resolve() == db.path.resolve():
        raise DiscotoolError(f"{request.output} is the project itself. Export to another name.")
    return (_export_links if request.format == "links" else _export_disrpt)(db, request, progress)


def _export_disrpt(db: ProjectFile, request: ExportRequest, progress: Progress) -> Report:
    present = languages(db)
    if request.language is None and len(present) != 1:
        raise DiscotoolError(
            f"Name the language to export (--lang). The project holds: {', '.join(present)}."
        )
    language = pick_language(request.language or present[0], present)
    statuses = SUBSETS[request.subset or "curated"]
    with db.read() as connection:
        headings = documents.headings(connection, language, reviewed_only=Status.UNSEEN not in statuses)
        unread = counts.unread_sentences(connection, language) if Status.UNSEEN in statuses else 0
    corpus = re.sub(r"[\W_]+", "", db.path.stem.lower()) or "corpus"
    stem = f"{three_letter_code(language)}.pdtb.{corpus}"
    tally: Counter[str] = Counter()
    names: Counter[str] = Counter()
    paths: list[Path] = []
    with ExitStack() as stack:
        files: dict[str, list[TextIO]] = {}
        for done, heading in enumerate(headings):
            progress("Exporting", done, len(headings))
            with db.read() as connection:
                text, sentences = documents.annotated(connection, heading.id, db.annotator)
            tagged = [
                _tagged(number, text, one, request.altlex, tally)
                for number, one in enumerate(sentences, start=1)
                if one.review.status in statuses
            ]
            if not tagged:
                continue
            if heading.split not in files:
                paths += [request.output / f"{stem}_{heading.split}{suffix}" for suffix in SUFFIXES]
                files[heading.split] = [stack.enter_context(replacing(path)) for path in paths[-2:]]
            names[heading.name] += 1
            name = heading.name + (f"_{names[heading.name]}" if names[heading.name] > 1 else "")
            tok, conllu = files[heading.split]
            write_document(tok, conllu, name, text, tagged, DIALECTS[request.dialect])

    warnings = [
        loss.format(counted(tally[kind], "sentence" if kind == "split" else "connective"))
        for kind, loss in _LOSSES.items()
        if tally[kind]
    ]
    if unread:
        warnings.append(f"The current model has not read {counted(unread, 'sentence')}; suggest does that.")
    total = sum(tally[status] for status in statuses)
    figures = {status.replace("-", "_"): tally[status] for status in SUBSETS["suggested"]}
    figures |= {"sentences": total, "connectives": tally["connectives"], "untied": tally["untied"]}
    parts = ", ".join(f"{tally[status]:,} {status}" for status in statuses if tally[status])
    summary = (
        f"Wrote {counted(total, 'sentence')} ({parts}) with {counted(tally['connectives'], 'connective')} "
        f"to {request.output}."
        if total
        else f"No {language} sentence is reviewed yet, so nothing was written. Try the subset “suggested”."
    )
    return Report(summary, {**figures, "files": [str(path) for path in paths]}, warnings)


def _tagged(number: int, text: str, one: Annotated, altlex: bool, tally: Counter[str]) -> TaggedSentence:
    relations = [r for r in (*one.relations, *one.suggestions) if altlex or not r.is_altlex]
    spans = {tidy(clipped(relation.signal, one.sentence.extent), text) for relation in relations} - {()}
    tokens = split_tokens(one.sentence.tokens, spans)
    labels = sentence_labels(text, replace(one.sentence, tokens=tokens), relations)
    tally[one.review.status] += 1
    tally["connectives"] += len(labels)
    tally["untied"] += sum(len(label.ranges) > 1 for label in labels)
    tally["overlapping"] += len(spans - {char_span(label.ranges, tokens) for label in labels})
    tally["split"] += tokens != one.sentence.tokens
    return TaggedSentence(number, one.sentence, tokens, [piece for label in labels for piece in label.ranges])


def _export_links(db: ProjectFile, request: ExportRequest, progress: Progress) -> Report:
    parallel = [pair for pair in browsing.language_pairs(db) if len(pair) == 2]
    if request.language:
        language = pick_language(request.language, languages(db))
        parallel = [pair for pair in parallel if language in pair]
    if not parallel:
        raise DiscotoolError("The project holds no such parallel text, so it has no links to export.")
    statuses = SUBSETS[request.subset] if request.subset else ()
    ids = sorted(id_ for pair in parallel for id_ in browsing.pair_ids(db, QueueFilter(statuses, (), pair)))
    tokens_path = request.output.with_name(request.output.name + ".tokens")
    unaligned = 0
    with replacing(request.output) as links, replacing(tokens_path) as tokens:
        for start in range(0, len(ids), _LINK_BATCH):
            progress("Exporting", start, len(ids))
            for pair in browsing.pairs(db, ids[start : start + _LINK_BATCH]):
                links.write(pharaoh.links_line(pair.word_links))
                tokens.write(pharaoh.tokens_line(pair.sides[0].words, pair.sides[1].words))
                unaligned += not pair.aligned
    warnings = [f"Empty lines for {counted(unaligned, 'pair')} not yet aligned; suggest aligns them."] * bool(
        unaligned
    )
    summary = f"Wrote the links of {counted(len(ids), 'pair')} to {request.output}, their words beside it."
    return Report(summary, {"pairs": len(ids), "files": [str(request.output), str(tokens_path)]}, warnings)
