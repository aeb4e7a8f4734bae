"""Exports a folder for the PDTB Annotator."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from discotool.corpus.disk import names
from discotool.corpus.errors import Advised, Remedy
from discotool.corpus.progress import Progress
from discotool.corpus.relations.coverage import annotated_sentences
from discotool.corpus.relations.origins import PROJECTION, State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status, reviews_by_sentence
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.splits import SPLITS
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.pdtb import marks, pdtb_options, pdtb_writer
from discotool.formats.pdtb.annotator import Usage
from discotool.formats.pdtb.pdtb_records import SENSES
from discotool.formats.pdtb.pdtb_writer import Original, Origins
from discotool.formats.pdtb.spellings import Spellings
from discotool.project.exporting.request import (
    GUESSED,
    LACKING,
    ExportRequest,
    argument_figures,
    labelled,
    losses,
    one_language,
)
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report, counted
from discotool.store.documents import documents
from discotool.store.documents.sources import Source, pdtb_sources
from discotool.store.talks import loading
from discotool.store.talks.annotated import AnnotatedSentence, unseen_suggestions, with_gold
from discotool.store.team.layers import load_annotations

_LOSSES = {
    "untyped": (
        "relation",
        "{} of unknown type, written as Explicit if there is a connective, otherwise as Implicit.",
    ),
    "unsure": ("relation", "{} marked as unsure, a mark that PDTB files cannot record."),
    "senses": ("relation", "{} with more than four senses: a PDTB record holds only the first four."),
    "barred": ("relation", "{} with a | in an inserted connective: the | was replaced with a space."),
    "timed": ("talk", "{} with subtitle timings, which PDTB files do not hold."),
    "renamed": ("file", "A number was added to the name of {}, because another file has the same name."),
    "respelled": ("file", "The name of {} was changed, because Windows does not allow it."),
}
_ERASED = {
    "senses": (
        "relation",
        "The PDTB Annotator would erase a sense from {} when you save that relation. It keeps two senses on "
        "a connective, two for each inserted connective, and one on an implicit relation without any.",
    ),
    "inserted": (
        "relation",
        "The PDTB Annotator would erase an inserted connective from {} when you save that relation. It keeps "
        "those only on implicit relations.",
    ),
    "others": (
        "relation",
        "The PDTB Annotator would erase a supplement, attribution or signal from {} when you save that "
        "relation, since it does not allow one for that type.",
    ),
}
_MOST_NAMED = 5
_LONGEST_NAME_BYTES = 180


def export_pdtb(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    language, scheme = one_language(project, request.language), project_scheme(project)
    with project.store.read() as connection:
        headings = [
            heading
            for heading in documents.headings(connection, language, request.split)
            if request.has(heading.id)
        ]
    tally: Counter[str] = Counter()
    taken: set[str] = set()
    files: list[str] = []
    spellings = Spellings(scheme)
    usage = Usage(scheme)
    for done, heading in enumerate(headings):
        progress("Exporting", done, len(headings))
        with project.store.read() as connection:
            talk = loading.load_talk(connection, project.store.annotator, heading.id)
            (annotations,) = load_annotations(connection, [heading.id])
            sources = pdtb_sources(connection, heading.id)
        talk = with_gold(talk, annotations, request.gold)
        sources = _latest(_of_one_annotator(sources, talk.relations, request.gold.only))
        items = list(talk.relations)
        if request.subset == "suggested":
            items += _undecided(project, request, talk)
        if built := request.built:
            items += [
                item for item in _undecided(project, request, talk) if built.at(talk.id, item.relation.anchor)
            ]
            projections = (
                relation for kept in built.by_document.get(talk.id, ()) for relation in kept.projections
            )
            items += [
                Item(relation, State.PROJECTED, PROJECTION)
                for relation in projections
                if talk.review_at(relation.anchor[0]).status == Status.UNSEEN
            ]
        items = [item for item in items if request.altlex or not item.relation.is_altlex]
        released = labelled(project, request, heading.id)[1] if request.is_release else []
        if request.is_release:
            items = _released(released, items)
        if guesses := request.guesses(talk.id, (item.relation for item in items)):
            items = [replace(item, relation=guesses.get(item.relation, item.relation)) for item in items]
        if request.is_release and not request.notes:
            items = [replace(item, relation=replace(item.relation, note="")) for item in items]
        origins = _origins(talk, items, released)
        for original, relations in _by_file(items, sources):
            original = original.without_comments() if request.is_release and not request.notes else original
            wanted = _in_section(original.name or _file_name(talk.name), heading.split, request)
            possible = _portable(wanted) if request.is_release or names.IS_WINDOWS else wanted
            name = names.unused(possible, taken)
            # A status file that is there already must not outlive the statuses in it.
            if (request.output / marks.FOLDER / name).is_file():
                origins = replace(origins, needs_file=True)
            contents = pdtb_writer.files(name, talk.text, relations, original, spellings, origins)
            for fields in pdtb_writer.records_in(contents, original.encoding):
                usage.add(fields)
            for path, data in contents.items():
                output_files.draft(request.output / path).write_bytes(data)
                files.append(str(request.output / path))
            tally.update(renamed=name != possible, respelled=possible != wanted, texts=1)
        tally.update(relations=len(items), timed=bool(talk.cues))
        tally.update(argument_figures(item.relation for item in items))
        for relation in (item.relation for item in items):
            tally.update(barred="|" in "".join(relation.inserted))
            tally.update(
                untyped=not relation.type, unsure=relation.unsure, senses=len(relation.senses) > len(SENSES)
            )
    options = request.output / pdtb_options.NAME
    if headings or options.is_file():
        output_files.draft(options).write_bytes(
            usage.options_file(options.read_bytes() if options.is_file() else b"")
        )
        files.append(str(options))
    warnings = [*losses(tally, _LOSSES), *_annotator_notes(usage, options)]
    if (
        any(not name.startswith(("train/", "dev/", "test/")) for name in taken)
        and len({h.split for h in headings}) > 1
    ):
        warnings.append(
            Advised(
                "Imported PDTB files keep their original section folders, so the output is not divided by "
                "split.",
                Remedy.ONE_SPLIT,
            )
        )
    written = f"{counted(tally['texts'], 'text')} with {counted(tally['relations'], 'relation')}"
    summary = f"Wrote {written} to {request.output}."
    figures = {"documents": len(headings), **{key: tally[key] for key in ("relations", GUESSED, LACKING)}}
    return Report(summary, {**figures, "files": list(dict.fromkeys(files))}, warnings)


def _annotator_notes(usage: Usage, options: Path) -> Iterator[str]:
    if unknown := usage.unknown_senses:
        # Before version 18, Java reads the file in the system's own encoding.
        how = "" if "".join(unknown).isascii() else " Start it with “java -Dfile.encoding=UTF-8 -jar”."
        yield (
            f"The PDTB Annotator needs {options} in place of its own Options.cfg, or it changes these senses "
            f"when you save: {_named(unknown)}.{how}"
        )
    yield from losses(usage.erased, _ERASED)
    if usage.unlistable_senses:
        yield (
            "The PDTB Annotator changes a sense with a # or an empty level when you save, since no "
            f"Options.cfg can list it. Rename {_named(usage.unlistable_senses)} first."
        )


def _named(senses: Sequence[str]) -> str:
    named = ", ".join(f"“{sense}”" for sense in senses[:_MOST_NAMED])
    return f"{named} and {len(senses) - _MOST_NAMED:,} more" if len(senses) > _MOST_NAMED else named


def _in_section(path: str, split: str, request: ExportRequest) -> str:
    """Returns a text's path below raw/. The Annotator lists only files that are exactly one folder deep."""
    section, name = _section_and_name(path)
    return f"{section if section and not request.is_release else split}/{name}"


def _section_and_name(path: str) -> tuple[str, str]:
    *folders, name = path.split("/")
    # A path that leads out of the folder is left for the writer to refuse.
    return ("/" if ".." in folders else "-").join(folders), name


def _latest(sources: Sequence[Source]) -> list[Source]:
    """Returns one source for each file. A file that came back in the section we gave it is a new version."""
    latest: list[Source] = []
    for source in sources:
        section, name = _section_and_name(Original(source.files).name)
        for index, old in enumerate(latest):
            old_section, old_name = _section_and_name(Original(old.files).name)
            was_moved = section in SPLITS and old_section not in SPLITS
            if name == old_name and (section == old_section or was_moved):
                first, last = sorted((old, source), key=lambda version: version.id)
                latest[index] = replace(last, earlier=(*first.earlier, first.id, *last.earlier))
                break
        else:
            latest.append(source)
    return latest


def _origins(talk: Talk, items: Sequence[Item], released: Sequence[AnnotatedSentence]) -> Origins:
    """`released` are the talk's sentences as a release has them, and none in a plain export."""
    left_out = tuple(
        sentence.sentence.extent
        for sentence, review in zip(released, talk.sentence_reviews, strict=False)
        if sentence.review.status == Status.DISCARDED and review.status != Status.DISCARDED
    )
    return Origins(
        reviews=talk.sentence_reviews,
        left_out=left_out,
        suggestions=frozenset(
            replace(item.relation, source_line=None) for item in items if not item.accepted
        ),
        needs_file=bool(released)
        or not _is_evident(talk, [item.relation for item in items if item.accepted]),
    )


def _is_evident(talk: Talk, relations: Sequence[Relation]) -> bool:
    """Whether an import would infer each sentence's status from the relations alone."""
    if not relations:
        return all(review.status == Status.UNSEEN for review in talk.sentence_reviews)
    sentences = cut_text(talk.text, talk.language)
    done = annotated_sentences(tuple(sentence.extent for sentence in sentences), relations)
    return all(
        (review.status, review.covers) == (Status.REVIEWED, Covers.ALL)
        if index in done
        else review.status == Status.UNSEEN
        for index, review in enumerate(reviews_by_sentence(sentences, talk.sentence_reviews))
    )


def _released(sentences: Sequence[AnnotatedSentence], items: list[Item]) -> list[Item]:
    """Returns the items but for those in discarded sentences, as a release's other files have them."""
    gone = {
        relation
        for sentence in sentences
        if sentence.review.status == Status.DISCARDED
        for relation in sentence.anchored
    }
    return [item for item in items if item.relation not in gone]


def _file_name(name: str) -> str:
    """Returns a file name that is valid on every operating system."""
    stem = re.sub(r"^\.", "_", name).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return names.portable(f"{stem}.txt")


def _portable(path: str) -> str:
    # A path that leads out of the folder is left for the writer to refuse.
    if ".." in PureWindowsPath(path).parts:
        return path
    return "/".join(map(names.portable, path.split("/")))


def _undecided(project: ProjectFile, request: ExportRequest, talk: Talk) -> list[Item]:
    with project.store.read() as connection:
        return list(filter(request.takes, unseen_suggestions(connection, project.store.annotator, talk)))


def _of_one_annotator(sources: Sequence[Source], items: Sequence[Item], only: str | None) -> list[Source]:
    """Chooses the imported files to write into: those of `only`, or of whoever made the most relations."""
    counts, shares = Counter(item.source_id for item in items), Counter[str]()
    for source in sources:
        shares[source.annotator] += sum(counts[id_] for id_ in (source.id, *source.earlier))
    owner = only or max(shares, key=shares.__getitem__, default="")
    return [source for source in sources if source.annotator == owner]


def _by_file(items: Sequence[Item], sources: Sequence[Source]) -> list[tuple[Original, list[Relation]]]:
    """Groups the relations by the imported file that they came from. New relations go into the first file."""
    files: list[tuple[Original, list[Relation]]] = [
        (Original(s.files, s.encoding, s.unchanged), []) for s in sources
    ]
    files = files or [(Original(), [])]
    by_source = {id_: n for n, source in enumerate(sources) for id_ in (source.id, *source.earlier)}
    accepted = {item.id: item.relation for item in items if item.accepted}
    for (_, relations), source in zip(files, sources, strict=False):
        relations += [
            replace(accepted[id_], source_line=line)
            for line, id_ in source.repeats.items()
            if id_ in accepted and id_
        ]
    for item in items:
        home = by_source.get(item.source_id or 0, 0)
        if item.accepted and sources and item.id in sources[home].repeats.values():
            continue
        has_line = sources and sources[home].id == item.source_id
        files[home][1].append(item.relation if has_line else replace(item.relation, source_line=None))
    return files
