"""Exports everything about the texts and their annotations as JSON lines."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace

from discotool.corpus.progress import Progress
from discotool.corpus.publishing import RelationLinks
from discotool.corpus.relations.origins import IMPORT, PROJECTION
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.team.layers import GOLD, GoldPolicy
from discotool.corpus.text.languages import pick_language
from discotool.corpus.text.spans import overlaps
from discotool.corpus.version import VERSION
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.release.records import line, link_fields
from discotool.project.documents import finding
from discotool.project.exporting.request import GUESSED, LACKING, ExportRequest, argument_figures, selected
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report, counted
from discotool.store.core import dump
from discotool.store.core.rows import annotator_names
from discotool.store.documents import documents
from discotool.store.talks.annotated import unseen_suggestions
from discotool.store.talks.counterparts import load_couples
from discotool.store.talks.loading import load_talk
from discotool.store.team.layers import load_annotations, worked_on

_VERSION = 1


def export_jsonl(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    language = request.language and pick_language(request.language, languages(project))
    everything = finding.titles(project)
    titles = [t for t in everything if language in (None, t.language) and request.split in (None, t.split)]
    if request.built:
        titles = [title for title in titles if title.id in request.built.by_document]
    with project.store.read() as connection:
        is_team = len(annotator_names(connection)) > 1
    links = _links_by_layer(project, request, {title.id for title in titles}, progress, with_gold=is_team)
    tally: Counter[str] = Counter()
    with output_files.open(request.output) as file:

        def write(record: dump.Record) -> None:
            file.write(line(record))

        scheme = asdict(project_scheme(project))
        write({"record": "project", "version": _VERSION, "discotool_version": VERSION, "scheme": scheme})
        for done, title in enumerate(titles):
            progress("Exporting", done, len(titles))
            with project.store.read() as connection:
                document = dump.document_record(connection, title.id)
            if request.built:
                _keep_to_the_build(project, request, document)
            if request.guesser:
                _add_guesses(project, request, document)
            for relation in document["relations"]:
                relation |= link_fields(links[relation["annotator"]], relation["uuid"])
                if is_team:
                    relation["gold_counterparts"] = link_fields(links[GOLD], relation["uuid"])["counterparts"]
            live = [relation for relation in document["relations"] if not relation["deleted"]]
            tally["relations"] += len(live)
            tally.update(argument_figures(map(_with_arguments, live)))
            tally[GUESSED] += sum(suggestion[GUESSED] for suggestion in document["suggestions"])
            write({"record": "document", **document})
    # A build has already reported what it left out.
    others = 0 if request.built else len(everything) - len(titles)
    warnings = [f"Left out: {counted(others, 'document')} of other languages or splits."] if others else []
    written = f"{counted(len(titles), 'document')} with {counted(tally['relations'], 'relation')}"
    figures = {"documents": len(titles)} | {key: tally[key] for key in ("relations", GUESSED, LACKING)}
    return Report(
        f"Wrote {written} to {request.output}.", {**figures, "files": [str(request.output)]}, warnings
    )


def _links_by_layer(
    project: ProjectFile, request: ExportRequest, ids: Collection[int], progress: Progress, *, with_gold: bool
) -> Mapping[str, RelationLinks]:
    """Returns each annotator's links, and the gold's. Those also reach the relations that stand as gold."""
    with project.store.read() as connection:
        annotated = set(worked_on(connection)).intersection(ids)
        pairings = sorted(both for both in documents.all_pairings(connection) if annotated.intersection(both))
    links: dict[str, RelationLinks] = defaultdict(RelationLinks)
    for done, pairing in enumerate(pairings):
        progress("Linking", done, len(pairings))
        with project.store.read() as connection:
            layers = (
                layer for document in load_annotations(connection, pairing) for layer in document.annotators
            )
            policies = {layer.name: GoldPolicy(only=layer.name) for layer in layers if layer.versions}
            if with_gold:
                policies[GOLD] = GoldPolicy(prefer=request.gold.prefer)
            for name, policy in policies.items():
                links[name].add(pairing, load_couples(connection, pairing, policy))
    return links


def _keep_to_the_build(project: ProjectFile, request: ExportRequest, document: dump.Record) -> None:
    """Leaves the text whole, and of the rest what is in the build's sentences, with the build's labels."""
    _, sentences = selected(project, request, document["id"])
    kept = [sentence for sentence in sentences if sentence.review.status != Status.DISCARDED]
    extents = tuple(sentence.sentence.extent for sentence in kept)

    def is_kept(start: int, end: int) -> bool:
        # A relation without a connective may stand at a point.
        return overlaps(((start, max(end, start + 1)),), extents)

    for key in ("sentences", "cues", "relations", "decisions", "reviews"):
        document[key] = [record for record in document[key] if is_kept(record["start"], record["end"])]
    document["pairs"] = [
        pair for pair in document["pairs"] if is_kept(pair["source_start"], pair["source_end"])
    ]
    uuids = {relation["uuid"] for relation in document["relations"]}
    document["rulings"] = [ruling for ruling in document["rulings"] if ruling["uuid"] in uuids]
    for source in document["sources"]:
        # They hold the annotations of the other sentences too.
        source["files"] = {}
    # An imported suggestion takes the place of the tagger's.
    in_order = sorted(document["suggestions"], key=lambda record: record["origin"] == IMPORT)
    stored = {_with_arguments(record).place: record for record in in_order}
    document["suggestions"] = [
        (stored.get(label.place) or _projection_record(label)) | asdict(label)
        for sentence in kept
        for label in sentence.anchored_suggestions
    ]


def _projection_record(projection: Relation) -> dump.Record:
    """Returns the fields that a stored suggestion has besides those of its relation."""
    return {
        "id": None,
        "start": projection.signal[0][0],
        "end": projection.signal[-1][1],
        "origin": PROJECTION,
        "source_id": None,
        "ranking": [],
        "confidence": None,
    }


def _add_guesses(project: ProjectFile, request: ExportRequest, document: dump.Record) -> None:
    """Gives arguments to the connectives of every layer, and to the suggestions that are open and sure."""
    annotator = project.store.annotator
    with project.store.read() as connection:
        (annotations,) = load_annotations(connection, [document["id"]])
        suggestions = unseen_suggestions(
            connection, annotator, load_talk(connection, annotator, document["id"])
        )
        current = annotator_names(connection)[annotator]

    def complete(records: Sequence[dump.Record], layer: str, relations: Mapping[int, Relation]) -> None:
        in_layer = replace(request, gold=GoldPolicy(only=layer))
        wanted = (relations[record["id"]] for record in records if record["id"] in relations)
        guesses = in_layer.guesses(document["id"], wanted)
        for record in records:
            guess = guesses.get(relations[record["id"]]) if record["id"] in relations else None
            if guess and guess.guessed_arguments:
                record |= {"arg1": guess.arg1, "arg2": guess.arg2, GUESSED: True}

    for name, layer in annotations.layers.items():
        complete(document["relations"], name, {version.id: version.relation for version in layer.versions})
    if request.built:
        # Its suggestions came with their guesses.
        return
    sure = {item.id: item.relation for item in suggestions if item.id and not item.tentative}
    complete(document["suggestions"], current, sure)


def _with_arguments(record: dump.Record) -> Relation:
    """Returns as much of a relation's record as its arguments are counted by."""
    return Relation(
        record["type"],
        record["signal"],
        arg1=record["arg1"],
        arg2=record["arg2"],
        guessed_arguments=record[GUESSED],
    )
