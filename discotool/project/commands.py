"""The commands that take several steps, as both the command line and `Project` run them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress
from discotool.project import history
from discotool.project.documents import document_edits
from discotool.project.documents.document_edits import DocumentChange
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing, suggesting
from discotool.project.reports import Report
from discotool.project.runners import InProcess
from discotool.project.talks import pairing, schemes
from discotool.project.team import annotators, handing_out
from discotool.project.training import retraining, thorough
from discotool.project.training.encoders import prepare_encoder, set_link_method


def documents(
    db: ProjectFile, names: Sequence[str | int], change: DocumentChange, *, remove: bool, free_room: bool
) -> Report:
    db.catch_up()
    ids, changes = [one.id for one in pairing.find_documents(db, names)], change != DocumentChange()
    if remove and changes:
        raise DiscotoolError("Either change the documents, or remove them.")
    if (remove or changes) and not ids:
        raise DiscotoolError("Name the documents, or give their numbers.")
    if changes:
        report = document_edits.change(db, ids, change)
    else:
        report = document_edits.remove(db, ids) if remove else document_edits.describe(db, ids)
    if not free_room:
        return report
    freed = history.free_room(db)
    return Report(freed.summary, report.figures | freed.figures, report.warnings)


def split(db: ProjectFile, shares: Sequence[float], seed: int) -> Report:
    db.catch_up()
    return document_edits.split_corpus(db, shares, seed)


def pair(db: ProjectFile, names: Sequence[str], progress: Progress) -> Report:
    source, target = pairing.find_documents(db, names)
    return pairing.pair_documents(db, InProcess(), source, target, progress)


def scheme(db: ProjectFile, choice: str | Path | None) -> Report:
    return schemes.set_scheme(db, schemes.read_scheme(choice)) if choice else schemes.describe_scheme(db)


def suggest(db: ProjectFile, encoder: str | None, links: str | None, progress: Progress) -> Report:
    annotators.require_sighted(db)
    prepare_encoder(db, encoder, progress)
    if links:
        set_link_method(db, links)
    return suggesting.suggest(db, InProcess(), progress)


def train(
    db: ProjectFile,
    language: str,
    progress: Progress,
    *,
    bulk_accepted: bool,
    prefer: str | None,
    encoder: str | None = None,
    heads: Path | None = None,
) -> retraining.Trained:
    _prepare_training(db, [language], bulk_accepted, prefer, encoder, progress)
    return retraining.train(
        db, InProcess(), language, progress, heads=heads, bulk_accepted=bulk_accepted, prefer=prefer
    )


def fine_tune(
    db: ProjectFile,
    request: thorough.Request | None,
    progress: Progress,
    *,
    fresh: bool,
    prefer: str | None,
    encoder: str | None = None,
    go_on: Callable[[Report], bool] | None = None,
) -> Report:
    """Without `request`, the unfinished one. `go_on` sees an estimate of the time first."""
    if (request := request or thorough.unfinished(db)) is None:
        raise DiscotoolError("There is no unfinished training to resume.")
    _prepare_training(db, request.languages, request.bulk_accepted, prefer, encoder, progress)
    if fresh:
        thorough.discard(db)
    if go_on and not go_on(estimate := thorough.estimate(db, InProcess(), request, progress, prefer=prefer)):
        return estimate
    return thorough.train(db, InProcess(), request, progress, prefer=prefer)


def hand_out(
    db: ProjectFile, path: Path, annotator: str, names: Sequence[str], rows: range | None, *, blind: bool
) -> Report:
    """With neither documents nor rows, everything."""
    ids, chosen = [one.id for one in pairing.find_documents(db, names)], []
    if rows is not None or not ids:
        chosen = [id_ for id_ in browsing.pair_ids(db, QueueFilter()) if rows is None or id_ in rows]
    return handing_out.hand_out(db, path, annotator, ids, chosen, blind=blind)


def _prepare_training(
    db: ProjectFile,
    languages: Sequence[str],
    bulk_accepted: bool,
    prefer: str | None,
    encoder: str | None,
    progress: Progress,
) -> None:
    """What can be refused is, before the encoder is downloaded."""
    annotators.gold_policy(db, prefer)
    for code in languages:
        retraining.require_enough(db, code, bulk_accepted=bulk_accepted)
    prepare_encoder(db, encoder, progress)
