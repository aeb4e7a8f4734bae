"""Reviewed labels that deserve a second look, as hits for the Search workspace."""

from collections.abc import Sequence

from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.concordance import Hit
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import char_span
from discotool.corpus.training.consistency import Finding, variations
from discotool.models.jobs import Doubt
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import active_model, current_encoder
from discotool.project.runners import Priority, Runner
from discotool.project.training.reviewed import Reviewed, reviewed_sentences


def inconsistent(
    project: ProjectFile, languages: Sequence[str], progress: Progress = silent, *, prefer: str | None = None
) -> list[Hit]:
    curated = (Status.REVIEWED, Status.BULK_ACCEPTED)
    sentences = [
        sentence
        for language in languages
        for sentence in reviewed_sentences(project, language, curated, prefer, progress)
    ]
    return [_hit(sentences, finding) for finding in variations([sentence.example for sentence in sentences])]


def doubted(
    project: ProjectFile,
    runner: Runner,
    languages: Sequence[str],
    progress: Progress = silent,
    *,
    prefer: str | None = None,
) -> list[Hit]:
    """Returns the reviewed labels that the model doubts, the most doubted first.

    Bulk-accepted labels are left out, since they are the model's own.
    """
    found = []
    for language in languages:
        if sentences := list(reviewed_sentences(project, language, (Status.REVIEWED,), prefer, progress)):
            job = Doubt(
                active_model(project, language, current_encoder(project)),
                [sentence.example for sentence in sentences],
            )
            found += [(doubt, _hit(sentences, f)) for doubt, f in runner.run(job, Priority.RETRAIN, progress)]
    return [hit for _, hit in sorted(found, key=lambda entry: -entry[0])]


def _hit(sentences: Sequence[Reviewed], finding: Finding) -> Hit:
    index, ranges, note = finding
    return Hit(sentences[index].document_id, char_span(ranges, sentences[index].tokens), note=note)
