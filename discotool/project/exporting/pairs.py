"""Exports of sentence pairs: their word links, or a translation memory."""

from collections import Counter
from collections.abc import Iterator

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs.pair import Pair, QueueFilter
from discotool.corpus.progress import Progress
from discotool.corpus.text.languages import pick_language
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.files import UNWRITABLE
from discotool.formats.parallel import pharaoh, tmx
from discotool.project.documents.finding import titles
from discotool.project.exporting.request import SUBSETS, ExportRequest, losses
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.pairs import browsing
from discotool.project.reports import Report, counted

_BATCH = 200
_LOSSES = {
    "unaligned": (
        "pair",
        Advised("Wrote empty lines for {} without word links.", Remedy.SUGGEST),
    ),
    "annotated": ("pair", "TMX holds the text only, not the connectives and word links of {}."),
    "unwritable": (
        "sentence",
        "{} had control characters that XML cannot hold. These were replaced with spaces.",
    ),
    "unpaired": ("sentence", "Left out: {} without a translation."),
}


def export_links(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    tokens_path = request.output.parent / f"{request.output.name}.tokens"
    tally: Counter[str] = Counter()
    wanted = _language_pairs(project, request)
    with output_files.open(request.output) as links, output_files.open(tokens_path) as tokens:
        for pair in _pairs(project, request, wanted, request.subset, progress):
            links.write(pharaoh.links_line(pair.word_links))
            tokens.write(pharaoh.tokens_line(pair.sides[0].words, pair.sides[1].words))
            tally.update(pairs=1, unaligned=not pair.aligned)
    summary = (
        f"Wrote the links of {counted(tally['pairs'], 'pair')} to {request.output}, and their words to a "
        ".tokens file beside it."
    )
    figures = {"pairs": tally["pairs"], "files": [str(request.output), str(tokens_path)]}
    return Report(summary, figures, losses(tally, _LOSSES))


def export_tmx(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    tally: Counter[str] = Counter()
    wanted = _language_pairs(project, request)

    def units() -> Iterator[tmx.Unit]:
        for pair in _pairs(project, request, wanted, request.subset or "suggested", progress):
            texts = {side.language: side.sentence.replace("\n", " ") for side in pair.sides}
            tally.update(pairs=1, annotated=bool(pair.links) or any(side.accepted for side in pair.sides))
            tally.update(unwritable=sum(bool(UNWRITABLE.search(text)) for text in texts.values()))
            yield str(pair.id), texts

    sources = {source for source, _ in wanted}
    with output_files.open(request.output) as file:
        tmx.write(file, units(), sources.pop() if len(sources) == 1 else "*all*")
    statuses, in_split = SUBSETS[request.subset or "suggested"], tuple(_in_split(project, request))
    for language in {language for both in wanted for language in both}:
        alone = QueueFilter(statuses=statuses, languages=(language,), documents=in_split)
        tally["unpaired"] += len(browsing.pair_ids(project, alone))
    summary = f"Wrote {counted(tally['pairs'], 'pair')} to {request.output}."
    return Report(summary, {"pairs": tally["pairs"], "files": [str(request.output)]}, losses(tally, _LOSSES))


def _language_pairs(project: ProjectFile, request: ExportRequest) -> list[tuple[str, ...]]:
    parallel: list[tuple[str, ...]] = [pair for pair in browsing.language_pairs(project) if len(pair) == 2]
    if request.language:
        chosen = {pick_language(code, languages(project)) for code in request.language.split(",")}
        parallel = [pair for pair in parallel if chosen.issubset(pair)]
    if not parallel:
        raise DiscotoolError(
            "The project has no parallel text in the chosen languages, so it has no pairs to export."
        )
    return parallel


def _in_split(project: ProjectFile, request: ExportRequest) -> set[int]:
    return {title.id for title in titles(project) if request.split in (None, title.split)}


def _pairs(
    project: ProjectFile,
    request: ExportRequest,
    wanted: list[tuple[str, ...]],
    subset: str | None,
    progress: Progress,
) -> Iterator[Pair]:
    statuses = SUBSETS[subset] if subset else ()
    ids = sorted(
        id_
        for both in wanted
        for id_ in browsing.pair_ids(project, QueueFilter(statuses=statuses, flags=(), languages=both))
    )
    ids = sorted(kept.pair_id for kept in request.built.kept) if request.built else ids
    in_split = _in_split(project, request)
    for start in range(0, len(ids), _BATCH):
        progress("Exporting", start, len(ids))
        some = browsing.pairs(project, ids[start : start + _BATCH])
        yield from (pair for pair in some if pair.sides[0].document_id in in_split)
