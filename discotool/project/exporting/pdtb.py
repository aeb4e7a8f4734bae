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
    losses,
    one_language,
    read_documents,
)
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report, counted
from discotool.store.documents import documents
from discotool.store.documents.sources import Source, pdtb_sources
from discotool.store.talks.annotated import AnnotatedSentence, GoldDocument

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
    language = one_language(project, request.language)
    with project.store.read() as connection:
        headings = documents.headings(connection, language, request.split)
    files = PdtbFiles(project, request, output_files)
    for done, heading in enumerate(headings):
        progress("Exporting", done, len(headings))
        files.add(heading.split, *read_documents(project, request, [heading.id]))
    return files.finish()


class PdtbFiles:
    """Writes the folder of one language, document by document."""

    def __init__(self, project: ProjectFile, request: ExportRequest, output_files: AtomicWriter) -> None:
        scheme = project_scheme(project)
        self._project = project
        self._request = request
        self._output_files = output_files
        self._spellings = Spellings(scheme)
        self._usage = Usage(scheme)
        self._tally: Counter[str] = Counter()
        self._taken: set[str] = set()
        self._splits: set[str] = set()
        self._files: list[str] = []

    def add(self, split: str, document: GoldDocument) -> None:
        request = self._request
        tally = self._tally
        talk = document.talk
        with self._project.store.read() as connection:
            sources = pdtb_sources(connection, talk.id)
        sources = _latest(_of_one_annotator(sources, talk.relations, request.gold.only))
        items = _items(request, document)
        origins = _origins(talk, items, document.sentences if request.is_release else [])
        for original, relations in _by_file(items, sources):
            original = original.without_comments() if request.is_release and not request.notes else original
            name = self._name(original, talk, split)
            # A status file that is there already must not outlive the statuses in it.
            if (request.output / marks.FOLDER / name).is_file():
                origins = replace(origins, needs_file=True)
            contents = pdtb_writer.files(name, talk.text, relations, original, self._spellings, origins)
            for fields in pdtb_writer.records_in(contents, original.encoding):
                self._usage.add(fields)
            for path, data in contents.items():
                self._write(request.output / path, data)
        self._splits.add(split)
        tally.update(documents=1, relations=len(items), timed=bool(talk.cues))
        tally.update(argument_figures(item.relation for item in items))
        for relation in (item.relation for item in items):
            tally["barred"] += "|" in "".join(relation.inserted)
            tally["untyped"] += not relation.type
            tally["unsure"] += relation.unsure
            tally["senses"] += len(relation.senses) > len(SENSES)

    def finish(self) -> Report:
        tally = self._tally
        options = self._request.output / pdtb_options.NAME
        if tally["documents"] or options.is_file():
            self._write(options, self._usage.options_file(options.read_bytes() if options.is_file() else b""))
        warnings = [*losses(tally, _LOSSES), *_annotator_notes(self._usage, options)]
        has_own_sections = any(not name.startswith(("train/", "dev/", "test/")) for name in self._taken)
        if has_own_sections and len(self._splits) > 1:
            warnings.append(
                Advised(
                    "Imported PDTB files keep their original section folders, so the output is not divided "
                    "by split.",
                    Remedy.ONE_SPLIT,
                )
            )
        written = f"{counted(tally['texts'], 'text')} with {counted(tally['relations'], 'relation')}"
        summary = f"Wrote {written} to {self._request.output}."
        figures = {key: tally[key] for key in ("documents", "relations", GUESSED, LACKING)}
        return Report(summary, {**figures, "files": list(dict.fromkeys(self._files))}, warnings)

    def _name(self, original: Original, talk: Talk, split: str) -> str:
        """Returns a path below raw/ that no other text has."""
        wanted = _in_section(original.name or _file_name(talk.name), split, self._request)
        possible = _portable(wanted) if self._request.is_release or names.IS_WINDOWS else wanted
        name = names.unused(possible, self._taken)
        self._tally.update(renamed=name != possible, respelled=possible != wanted, texts=1)
        return name

    def _write(self, path: Path, data: bytes) -> None:
        self._output_files.draft(path).write_bytes(data)
        self._files.append(str(path))


def _items(request: ExportRequest, document: GoldDocument) -> list[Item]:
    """Returns the relations and proposals to write, as they are to be written."""
    talk = document.talk
    items = list(talk.relations)
    if built := request.built:
        items += [item for item in document.proposals if built.at(talk.id, item.relation.anchor)]
        projections = (
            relation for kept in built.by_document.get(talk.id, ()) for relation in kept.projections
        )
        items += [
            Item(relation, State.PROJECTED, PROJECTION)
            for relation in projections
            if talk.review_at(relation.anchor[0]).status == Status.UNSEEN
        ]
    else:
        items += document.proposals
    items = [item for item in items if request.altlex or not item.relation.is_altlex]
    if request.is_release:
        items = _released(document.sentences, items)
    if guesses := request.guesses(talk.id, (item.relation for item in items)):
        items = [replace(item, relation=guesses.get(item.relation, item.relation)) for item in items]
    if request.is_release and not request.notes:
        items = [
            replace(item, relation=replace(item.relation, note="")) if item.relation.note else item
            for item in items
        ]
    return items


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
    return [item for item in items if item.relation not in gone] if gone else items


def _file_name(name: str) -> str:
    """Returns a file name that is valid on every operating system."""
    stem = re.sub(r"^\.", "_", name).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    return names.portable(f"{stem}.txt")


def _portable(path: str) -> str:
    # A path that leads out of the folder is left for the writer to refuse.
    if ".." in PureWindowsPath(path).parts:
        return path
    return "/".join(map(names.portable, path.split("/")))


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
        keeps_line = item.relation.source_line is None or (sources and sources[home].id == item.source_id)
        files[home][1].append(item.relation if keeps_line else replace(item.relation, source_line=None))
    return files
