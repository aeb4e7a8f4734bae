"""The commands that take several steps. The command line and `Project` both call these."""

from collections.abc import Callable, Sequence
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress
from discotool.project import history
from discotool.project.documents import boundaries, cutting_anew, document_edits
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.documents.finding import find_documents
from discotool.project.file import annotators, schemes
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import prepare_encoder, set_link_method
from discotool.project.pairs import browsing, suggesting
from discotool.project.reports import Report
from discotool.project.runners import InProcess
from discotool.project.talks import pairing
from discotool.project.team import handing_out
from discotool.project.training import retraining, thorough


def documents(
    project: ProjectFile,
    names: Sequence[str | int],
    change: DocumentUpdate,
    *,
    remove: bool,
    free_room: bool,
    cut_anew: bool = False,
    break_at: int | None = None,
    join: bool = False,
) -> Report:
    """Lists, changes, re-segments or removes the named documents. `free_room` then deletes removed ones."""
    ids = [document.id for document in find_documents(project, names)]
    changes = change != DocumentUpdate()
    wishes = remove + changes + cut_anew + join + (break_at is not None)
    if wishes > 1:
        raise DiscotoolError(
            "Either change, cut anew, break, join or remove the documents. These cannot be combined."
        )
    if wishes and not ids:
        raise DiscotoolError("Name the documents, or give their numbers.")
    if changes:
        report = document_edits.change(project, ids, change)
    elif break_at is not None:
        report = boundaries.break_at_sentence(project, ids, break_at).report(project)
    elif join:
        report = boundaries.join(project, ids).report(project)
    elif cut_anew:
        report = cutting_anew.cut_anew(project, ids)
    else:
        report = document_edits.remove(project, ids) if remove else document_edits.describe(project, ids)
    if not free_room:
        return report
    freed = history.free_room(project)
    return Report(freed.summary, report.figures | freed.figures, report.warnings)


def split(project: ProjectFile, shares: Sequence[float], seed: int) -> Report:
    """Divides the documents into train, dev and test by their `shares` of the sentences."""
    return document_edits.split_corpus(project, shares, seed)


def pair(project: ProjectFile, names: Sequence[str], progress: Progress) -> Report:
    """Aligns the sentences of the two named documents: an original, then its translation."""
    source, target = find_documents(project, names)
    return pairing.pair_documents(project, InProcess(), source, target, progress)


def scheme(project: ProjectFile, choice: str | Path | None) -> Report:
    """Describes the sense scheme, after changing it to the preset or Options.cfg `choice` if given."""
    return (
        schemes.set_scheme(project, schemes.read_scheme(choice))
        if choice
        else schemes.describe_scheme(project)
    )


def suggest(project: ProjectFile, encoder: str | None, links: str | None, progress: Progress) -> Report:
    """Fetches the encoder if necessary, and runs the models on every row that waits for suggestions.

    `links` changes the project's word alignment method first.
    """
    annotators.require_sighted(project)
    prepare_encoder(project, encoder, progress)
    if links:
        set_link_method(project, links)
    return suggesting.suggest(project, InProcess(), progress)


def train(
    project: ProjectFile,
    language: str,
    progress: Progress,
    *,
    bulk_accepted: bool,
    prefer: str | None,
    encoder: str | None = None,
    heads: Path | None = None,
) -> retraining.Trained:
    """Runs the quick retrain. `heads` is a file of heads to start from instead of the starter's."""
    _prepare_training(project, [language], bulk_accepted, prefer, encoder, progress)
    return retraining.train(
        project, InProcess(), language, progress, heads=heads, bulk_accepted=bulk_accepted, prefer=prefer
    )


def fine_tune(
    project: ProjectFile,
    request: thorough.Request | None,
    progress: Progress,
    *,
    fresh: bool,
    prefer: str | None,
    encoder: str | None = None,
    go_on: Callable[[Report], bool] | None = None,
) -> Report:
    """Runs a thorough training. If `request` is None, resumes the unfinished training.

    `go_on` is given an estimate of the time first. If it returns False, nothing is trained and the estimate
    is returned.
    """
    if (request := request or thorough.unfinished(project)) is None:
        raise DiscotoolError("There is no unfinished training to resume.")
    _prepare_training(
        project, request.languages, request.bulk_accepted, prefer, encoder, progress, thorough=True
    )
    if fresh:
        thorough.discard(project)
    if go_on and not go_on(
        estimate := thorough.estimate(project, InProcess(), request, progress, prefer=prefer)
    ):
        return estimate
    return thorough.train(project, InProcess(), request, progress, prefer=prefer)


def hand_out(
    project: ProjectFile,
    path: Path,
    annotator: str,
    names: Sequence[str],
    rows: range | None,
    *,
    blind: bool,
    check: str | None = None,
) -> Report:
    """Writes a hand-out with the named documents and the given queue rows, or with everything if neither."""
    ids = [document.id for document in find_documents(project, names)]
    chosen = []
    if rows is not None or not ids:
        chosen = [id_ for id_ in browsing.pair_ids(project, QueueFilter()) if rows is None or id_ in rows]
    return handing_out.hand_out(project, path, annotator, ids, chosen, blind=blind, check=check)


def feedback(project: ProjectFile, path: Path, annotator: str, names: Sequence[str]) -> Report:
    """Writes the rulings on an annotator's work in the named documents, or in all, to a file for them."""
    ids = [document.id for document in find_documents(project, names)]
    return handing_out.return_feedback(project, path, annotator, ids)


def _prepare_training(
    project: ProjectFile,
    languages: Sequence[str],
    bulk_accepted: bool,
    prefer: str | None,
    encoder: str | None,
    progress: Progress,
    *,
    thorough: bool = False,
) -> None:
    """Checks the request before fetching the encoder, so that a bad request costs no download."""
    annotators.gold_policy(project, prefer)
    for code in languages:
        retraining.require_enough(project, code, bulk_accepted=bulk_accepted, thorough=thorough)
    prepare_encoder(project, encoder, progress)
