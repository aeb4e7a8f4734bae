"""The commands that train, manage and compare models."""

import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from itertools import islice

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.project import commands
from discotool.project.exporting.request import one_language
from discotool.project.file.opening import ProjectFile, open_project
from discotool.project.models import model_changes, versions
from discotool.project.models.encoders import prepare_encoder
from discotool.project.reports import Report
from discotool.project.runners import InProcess
from discotool.project.training import experiments, retraining, thorough

_MOST_EXAMPLES = 30
_ONLY_FULL = ("senses", "base", "epochs", "patience", "seed", "estimate", "resume", "fresh")


def train(a: Namespace, progress: Progress) -> Report:
    if not a.full and (given := [name for name in _ONLY_FULL if getattr(a, name)]):
        raise DiscotoolError(f"--{given[0]} belongs to thorough training. Add --full.")
    with closing(open_project(a.project)) as project:
        if a.full:
            return _with_examples(_train_fully(project, a, progress))
        trained = commands.train(
            project,
            a.lang,
            progress,
            heads=a.heads,
            bulk_accepted=a.bulk_accepted,
            prefer=a.prefer,
            encoder=a.encoder,
        )
        return _with_examples(trained)


def _with_examples(report: Report) -> Report:
    if not isinstance(report, retraining.Trained):
        return report
    rows = islice(model_changes.rows(report.training.changes), _MOST_EXAMPLES)
    lines = [report.summary, *(f"  {change}: {example}" for change, example in rows)]
    if not report.training.promoted:
        options = f"--lang {report.training.language} --use {report.number}"
        lines.append(f"To use it anyway: discotool model PROJECT {options}")
    return replace(report, summary="\n".join(lines))


def _train_fully(project: ProjectFile, a: Namespace, progress: Progress) -> Report:
    def go_on(estimate: Report) -> bool:
        if not a.estimate:
            print(estimate.summary, file=sys.stderr)
        return not a.estimate

    learns = thorough.SENSES if a.senses else thorough.CONNECTIVES
    request = None
    if not a.resume:
        request = thorough.Request(
            languages=tuple(a.lang.split(",")),
            learns=learns,
            base=a.base,
            epochs=a.epochs,
            patience=a.patience,
            bulk_accepted=a.bulk_accepted,
            seed=a.seed,
        )
    return commands.fine_tune(
        project, request, progress, fresh=a.fresh, prefer=a.prefer, encoder=a.encoder, go_on=go_on
    )


def model(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        if a.source:
            return versions.import_model(project, InProcess(), a.source, a.lang)
        if a.use is None and a.delete is None and not a.export:
            return versions.describe(project, a.lang)
        language = a.lang or one_language(project, None)
        if a.export:
            return versions.export_model(project, language, a.version, a.export, overwrite=a.overwrite)
        return (
            versions.delete(project, language, a.delete)
            if a.use is None
            else versions.use(project, language, a.use)
        )


def experiment(a: Namespace, progress: Progress) -> Report:
    wanted = experiments.Experiment(
        test=tuple(a.lang.split(",")),
        train=tuple(a.train.split(",")) if a.train else (),
        senses=a.senses,
        shares=tuple(share / 100 for share in a.shares),
        seeds=a.seeds,
        from_starter=a.from_starter or bool(a.heads),
        heads=a.heads,
        base=a.base,
        epochs=a.epochs,
        prefer=a.prefer,
    )
    with closing(open_project(a.project)) as project:
        prepare_encoder(project, a.encoder, progress)
        return experiments.report(project, InProcess(), wanted, a.output, progress, overwrite=a.overwrite)
