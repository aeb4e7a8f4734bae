"""The public Python API. Each call returns what its command prints with `--json`."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.splits import read_shares
from discotool.project import commands, exporting, history
from discotool.project.documents import importing
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.documents.inputs import ImportRequest
from discotool.project.file import backing_up, checking
from discotool.project.file.opening import open_project
from discotool.project.lexicon.commands import LexiconRequest, lexicon
from discotool.project.pairs import goals, queue_report
from discotool.project.runners import InProcess
from discotool.project.statistics import overview
from discotool.project.statistics.narrowing import Narrowing
from discotool.project.team import agreement, guidelines, merging
from discotool.project.training import tagging, thorough

AnyPath = str | PathLike[str]


class Project:
    """A project file. Every change is saved at once; failures raise `DiscotoolError`.

    `progress(stage, done, total)` is called between batches, and may raise to stop the job.
    """

    def __init__(self, path: AnyPath, *, create: bool = False) -> None:
        """Opens the project; with `create`, makes it if it does not exist."""
        self._project = open_project(Path(path), create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._project.close()

    def import_files(
        self,
        *paths: AnyPath,
        lang: str | Sequence[str],
        format: str | None = None,
        split: str | None = None,
        annotator: str | None = None,
        encoding: str = "utf-8",
        tokenized: bool = False,
        as_suggestions: bool = False,
        align_sentences: bool = False,
        links: AnyPath | None = None,
        links_base: int | None = None,
        documents: AnyPath | None = None,
        columns: Sequence[int] = (),
        force: bool = False,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Text, subtitles, DISRPT files or PDTB folders; with two languages, parallel text."""
        languages = lang.split(",") if isinstance(lang, str) else lang
        request = ImportRequest(
            [Path(path) for path in paths],
            languages,
            format,
            split,
            annotator,
            encoding,
            tokenized,
            as_suggestions,
            align_sentences,
            Path(links) if links else None,
            links_base,
            Path(documents) if documents else None,
            columns,
            force,
        )
        return importing.import_paths(self._project, request, progress).as_dict()

    def pair(self, source: str, target: str, *, progress: Progress = silent) -> dict[str, Any]:
        """Aligns the sentences of two imported documents, given by name."""
        return commands.pair(self._project, [str(source), str(target)], progress).as_dict()

    def documents(
        self,
        *documents: str | int,
        rename: str | None = None,
        lang: str | None = None,
        split: str | None = None,
        set: Mapping[str, str] | None = None,
        cut_anew: bool = False,
        remove: bool = False,
        free_room: bool = False,
    ) -> dict[str, Any]:
        """Lists the documents, or changes those given by name or number. `set` is their metadata."""
        change = DocumentUpdate(rename, lang, split, {key: str(value) for key, value in (set or {}).items()})
        return commands.documents(
            self._project, documents, change, remove=remove, free_room=free_room, cut_anew=cut_anew
        ).as_dict()

    def split(self, shares: str | Sequence[float] = (80, 10, 10), *, seed: int = 0) -> dict[str, Any]:
        """Deals the documents into train, dev and test, translations together."""
        return commands.split(
            self._project, read_shares(shares) if isinstance(shares, str) else shares, seed
        ).as_dict()

    def undo(self) -> dict[str, Any]:
        return history.report_undo(self._project, redo=False).as_dict()

    def redo(self) -> dict[str, Any]:
        return history.report_undo(self._project, redo=True).as_dict()

    def scheme(self, choice: AnyPath | None = None) -> dict[str, Any]:
        """The sense scheme; with a preset's name or an Options.cfg, after changing to that."""
        return commands.scheme(
            self._project, Path(choice) if isinstance(choice, PathLike) else choice
        ).as_dict()

    def suggest(
        self, *, encoder: AnyPath | None = None, links: str | None = None, progress: Progress = silent
    ) -> dict[str, Any]:
        """Tags, aligns and flags whatever lacks it. Downloads the encoder if need be."""
        return commands.suggest(self._project, _choice(encoder), links, progress).as_dict()

    def queue(self, *, order: str = "document", progress: Progress = silent) -> dict[str, Any]:
        """The rows that need review, with their proposals. `order` is "document" or "riskiest"."""
        return queue_report.report(self._project, order, progress).as_dict()

    def quality(
        self, *, lang: str | None = None, target: float | None = None, list: str | None = None
    ) -> dict[str, Any]:
        """The estimated connective F1. `lang`, `target` (50 to 100) and `list` set what is aimed at."""
        return goals.report(self._project, lang, target, list).as_dict()

    def lexicon(
        self,
        lang: str | None = None,
        *,
        never: str | None = None,
        default: tuple[str, str] | None = None,
        lift: str | None = None,
        read: AnyPath | None = None,
        write: AnyPath | None = None,
        overwrite: bool = False,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Lists the connectives, changes one standing rule, or reads or writes a DiMLex file."""
        request = LexiconRequest(
            never, default, lift, Path(read) if read else None, Path(write) if write else None
        )
        return lexicon(self._project, lang, request, progress, overwrite=overwrite).as_dict()

    def train(
        self,
        lang: str,
        *,
        bulk_accepted: bool = False,
        prefer: str | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """The quick retrain on the language's reviewed sentences, and if asked the bulk-accepted ones."""
        return commands.train(
            self._project, lang, progress, bulk_accepted=bulk_accepted, prefer=prefer
        ).as_dict()

    def fine_tune(
        self,
        lang: str | Sequence[str],
        *,
        senses: bool = False,
        base: AnyPath | None = None,
        epochs: int | None = None,
        patience: int | None = None,
        bulk_accepted: bool = False,
        seed: int = 0,
        fresh: bool = False,
        prefer: str | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """As `train --full`. The same call goes on with a stopped training, unless it is `fresh`."""
        languages = tuple(lang.split(",") if isinstance(lang, str) else lang)
        learns = thorough.SENSES if senses else thorough.CONNECTIVES
        request = thorough.Request(languages, learns, _choice(base), epochs, patience, bulk_accepted, seed)
        return commands.fine_tune(self._project, request, progress, fresh=fresh, prefer=prefer).as_dict()

    def export(
        self,
        output: AnyPath,
        *,
        format: str = "disrpt",
        lang: str | None = None,
        subset: str | None = None,
        dialect: str | int = "2025",
        altlex: bool = True,
        split: str | None = None,
        threshold: float | None = None,
        need_candidate: bool = True,
        drop_share: float = 0.5,
        seed: int = 0,
        preset: str | None = None,
        prefer: str | None = None,
        annotator: str | None = None,
        notes: bool = False,
        overwrite: bool = False,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """A folder for the formats "disrpt", "pdtb" and "release"; a file for the others.

        `threshold` to `preset` are the recipe of the subsets "ag" and "pj". `prefer` names the annotator
        whose version counts in open disputes; `annotator` exports that layer in place of the gold.
        `notes` puts the annotators' notes into a page or a release.
        """
        if preset not in (None, "paper"):
            raise DiscotoolError(f"“{preset}” is not a preset. The only one is “paper”.")
        recipe = Recipe(threshold, need_candidate, drop_share, seed, preset == "paper")
        request = exporting.ExportRequest(
            Path(output),
            format,
            lang,
            subset,
            str(dialect),
            altlex,
            split,
            recipe,
            overwrite=overwrite,
            gold=GoldPolicy(prefer, annotator),
            notes=notes,
        )
        return exporting.export(self._project, request, progress).as_dict()

    def hand_out(
        self, output: AnyPath, *documents: str, annotator: str, blind: bool = False, check: str | None = None
    ) -> dict[str, Any]:
        """Writes a project for one annotator, with the named documents or with all.

        `check` is "gold", or the annotator whose work they are to check.
        """
        names = list(map(str, documents))
        return commands.hand_out(
            self._project, Path(output), annotator, names, None, blind=blind, check=check
        ).as_dict()

    def feedback(self, output: AnyPath, *documents: str, annotator: str) -> dict[str, Any]:
        """Writes the rulings on an annotator's work into a file for them."""
        return commands.feedback(self._project, Path(output), annotator, list(map(str, documents))).as_dict()

    def guidelines(self, sense: str | None = None, *, text: str | None = None) -> dict[str, Any]:
        """The team's text and examples by sense; with `text`, after giving that to `sense`."""
        return guidelines.report(self._project, sense, text).as_dict()

    def merge(
        self,
        *others: AnyPath,
        annotator: str | None = None,
        preview: bool = False,
        take: str | Sequence[int] | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Takes in projects or PDTB folders. `take` answers its `questions`: "all", "none" or numbers."""
        paths, answer = list(map(Path, others)), merging.read_take(take) if isinstance(take, str) else take
        return merging.merge(
            self._project, paths, progress, annotator=annotator, preview=preview, take=answer
        ).as_dict()

    def agreement(
        self,
        *names: str,
        trainee: str | None = None,
        split: str | None = None,
        documents: Sequence[str | int] = (),
        where: Mapping[str, str] | None = None,
        by: str | None = None,
    ) -> dict[str, Any]:
        """Between the named annotators, or all; or of a `trainee` with the gold. Narrowed as `stats` is."""
        return agreement.report(
            self._project, names, trainee, silent, _narrowing(split, documents, where), by
        ).as_dict()

    def check(self, *, progress: Progress = silent) -> dict[str, Any]:
        """`ok` is false if there is `damage`. Unfinished annotations are only `warnings`."""
        return checking.check(self._project, progress).as_dict()

    def back_up(self) -> dict[str, Any]:
        return backing_up.back_up(self._project).as_dict()

    def stats(
        self,
        *,
        split: str | None = None,
        documents: Sequence[str | int] = (),
        where: Mapping[str, str] | None = None,
        by: str | None = None,
    ) -> dict[str, Any]:
        """Of the documents in `split` that have the metadata `where`. `by` adds `groups` for that key."""
        return overview.stats(self._project, _narrowing(split, documents, where), by).as_dict()


def tag(
    input: AnyPath,
    output: AnyPath,
    *,
    lang: str,
    project: Project | None = None,
    altlex: bool = True,
    encoder: AnyPath | None = None,
    overwrite: bool = False,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Tags a DISRPT or text file, with the starter heads or with `project`'s model."""
    request = tagging.TagRequest(
        Path(input), Path(output), lang, altlex, _choice(encoder), overwrite=overwrite
    )
    return tagging.tag(project._project if project else None, InProcess(), request, progress).as_dict()


def score(gold: AnyPath, predicted: AnyPath) -> dict[str, Any]:
    """The DISRPT connective score: `precision`, `recall` and `f_score`, from 0 to 1."""
    return tagging.score(Path(gold), Path(predicted)).as_dict()


def _narrowing(
    split: str | None, documents: Sequence[str | int], where: Mapping[str, str] | None
) -> Narrowing:
    named = [documents] if isinstance(documents, str) else documents
    return Narrowing(split, named, {key: str(value) for key, value in (where or {}).items()})


def _choice(encoder: AnyPath | None) -> str | None:
    return None if encoder is None else str(Path(encoder) if isinstance(encoder, PathLike) else encoder)
