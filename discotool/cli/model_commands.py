"""The commands that train, manage and compare models."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from itertools import islice

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.project import experiments, model_changes, thorough, training, versions
from discotool.project.encoders import prepare_encoder
from discotool.project.exporting.request import one_language
from discotool.project.opening import ProjectFile, open_project
from discotool.project.reports import Report
from discotool.project.runners import InProcess
from discotool.project.team.annotators import choose_labels

_MOST_EXAMPLES = 30
_ONLY_FULL = ("senses", "base", "epochs", "patience", "seed", "estimate", "resume", "fresh")


def train(a: Namespace, progress: Progress) -> Report:
    if not a.full and (given := [name for name in _ONLY_FULL if getattr(a, name)]):
        raise DiscotoolError(f"--{given[0]} belongs to thorough training. Add --full.")
    with closing(open_project(a.project)) as db:
        choose_labels(db, prefer=a.prefer)
        for code in a.lang.split(",") if a.full else [a.lang]:
            training.require_enough(db, code, bulk_accepted=a.bulk_accepted or a.resume)
        prepare_encoder(db, a.encoder, progress)
        if a.full:
            return _with_examples(_train_fully(db, a, progress))
        options = {"heads": a.heads, "bulk_accepted": a.bulk_accepted}
        return _with_examples(training.train(db, InProcess(), a.lang, progress, **options))


def _with_examples(report: Report) -> Report:
    if "changes" not in (figures := report.figures):
        return report
    rows = islice(model_changes.rows(figures["changes"]), _MOST_EXAMPLES)
    lines = [report.summary, *(f"  {kind}: {example}" for kind, *_, example in rows)]
    if not figures["promoted"]:
        lines.append(
            "To use it anyway: discotool model PROJECT --lang {language} --use {version}".format(**figures)
        )
    return replace(report, summary="\n".join(lines))


def _train_fully(db: ProjectFile, a: Namespace, progress: Progress) -> Report:
    learns = thorough.SENSES if a.senses else thorough.CONNECTIVES
    settings = a.base, a.epochs, a.patience, a.bulk_accepted, a.seed
    request = (
        thorough.unfinished(db) if a.resume else thorough.Request(tuple(a.lang.split(",")), learns, *settings)
    )
    if request is None:
        raise DiscotoolError("There is no unfinished training to resume.")
    if a.fresh:
        thorough.discard(db)
    estimate = thorough.estimate(db, InProcess(), request, progress)
    if a.estimate:
        return estimate
    print(estimate.summary, file=sys.stderr)
    return thorough.train(db, InProcess(), request, progress)


def model(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as db:
        if a.source:
            return versions.import_model(db, InProcess(), a.source, a.lang)
        if a.use is None and a.delete is None and not a.export:
            return versions.describe(db, a.lang)
        language = a.lang or one_language(db, None)
        if a.export:
            return versions.export_model(db, language, a.version, a.export, overwrite=a.overwrite)
        return versions.delete(db, language, a.delete) if a.use is None else versions.use(db, language, a.use)


def experiment(a: Namespace, progress: Progress) -> Report:
    wanted = experiments.Experiment(
        tuple(a.lang.split(",")),
        tuple(a.train.split(",")) if a.train else (),
        a.senses,
        tuple(share / 100 for share in a.shares),
        a.seeds,
        a.from_starter or bool(a.heads),
        a.heads,
        a.base,
        a.epochs,
    )
    with closing(open_project(a.project)) as db:
        prepare_encoder(db, a.encoder, progress)
        choose_labels(db, prefer=a.prefer)
        return experiments.report(db, InProcess(), wanted, a.output, progress, overwrite=a.overwrite)
