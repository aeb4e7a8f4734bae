"""The public Python API. Each call returns the dictionary that its command prints with `--json`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from inspect import isfunction
from os import PathLike
from typing import Any, ParamSpec, Self, TypeVar

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.disk.sharing import noticing_use
from discotool.corpus.errors import Damaged, DiscotoolError, Remedy, Wording, worded
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.team.tasks import Task, read_kind
from discotool.corpus.text.splits import read_shares
from discotool.project import checking, commands, exporting, history
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.documents.narrowing import Narrowing
from discotool.project.file import backing_up
from discotool.project.file.opening import open_project
from discotool.project.importing import importing
from discotool.project.importing.inputs import ImportRequest
from discotool.project.lexicon.commands import LexiconRequest, lexicon
from discotool.project.pairs import goals, queue_report
from discotool.project.runners import InProcess
from discotool.project.search.reporting import SearchRequest, search
from discotool.project.statistics import overview
from discotool.project.team import agreement, bias, cycles, guidelines, handing_out, merging, tracking
from discotool.project.training import tagging, thorough
from discotool.project.validation import reporting

AnyPath = str | PathLike[str]
P = ParamSpec("P")
T = TypeVar("T")

KEYWORDS: Wording = {
    Remedy.OVERWRITE: "Choose another name, or pass overwrite=True.",
    Remedy.FORCE: "If you are sure that the input is correct, pass force=True.",
    Remedy.ALIGN: "To pair a text with its translation sentence by sentence, pass align_sentences=True.",
    Remedy.TAKE_WORDS: 'To take the words of the file, import it again with take="all", or take=[1, 3].',
    Remedy.AS_NEW: "If it is another text, undo this import, and import it with as_new=True.",
    Remedy.LANGUAGE: "Name the language with lang=.",
    Remedy.TWO_LANGUAGES: 'Name both languages, as in lang="en,tr".',
    Remedy.ENCODING: 'Pass encoding="{}", or save the file as UTF-8.',
    Remedy.UTF8: 'Pass encoding="{}".',
    Remedy.UNKNOWN_ENCODING: "Save the file as UTF-8, or name its encoding with encoding=.",
    Remedy.FORMAT: 'Pass format="{}".',
    Remedy.COLUMNS: "You can give the numbers of the two columns, as in columns=(2, 3).",
    Remedy.LINKS_BASE: "Say what the links count from: links_base=0 or 1.",
    Remedy.MOVE_TO_SPLIT: "Pass split= to move it.",
    Remedy.ONE_SPLIT: "Pass split= to export one split at a time.",
    Remedy.OPEN: "Open it with Project(), or choose another name.",
    Remedy.RESTORE: "Go back to a backup, in the window or on the command line.",
    Remedy.LIST_BACKUPS: "",
    Remedy.SUGGEST: "Call suggest() to have the models read the text.",
    Remedy.GUESS_ARGUMENTS: "To have the model guess the arguments, pass guess_arguments=True.",
    Remedy.VALIDATE: "Call validate() to list them.",
    Remedy.TARGET: "Give one, such as target=95.",
    Remedy.PREFER: 'Adjudicate in the window, or say whose version to use: prefer="NAME".',
    Remedy.TAKE: (
        'Merge again with take="all", take="none", or the numbers to take from the file, such as take=[1, 3].'
    ),
    Remedy.ANNOTATOR: 'Say who worked on it: merge it again with annotator="NAME".',
    Remedy.RESUME: "Repeat that call to resume it, or pass fresh=True to discard it.",
    Remedy.ENCODER: 'Choose that encoder, as in suggest(encoder="{}").',
    Remedy.OTHER_ENCODER: (
        'Try again, name a mirror (HF_ENDPOINT), try the other encoder (encoder="{}"), or pass a folder '
        "that holds a copy as encoder=. Everything but suggestions works without it."
    ),
    Remedy.MULTILINGUAL_BASE: 'Multilingual BERT works for any language: base="{}".',
    Remedy.BASE_FOLDER: "You can pass a folder with a copy of the model as base=.",
}


def _entrance(function: Callable[P, T]) -> Callable[P, T]:
    """Makes a function catch up with other writers first, and word its remedies with keywords.

    A program has nothing on screen that could be out of date, so their edits are no reason to refuse its own.
    """

    @wraps(function)
    def entered(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            for argument in (*args, *kwargs.values()):
                if isinstance(argument, Project) and hasattr(argument, "_project"):
                    # `check` reports damage instead of raising it, and the others meet it themselves.
                    with suppress(Damaged):
                        argument._project.catch_up()
            with noticing_use():
                result = function(*args, **kwargs)
        except DiscotoolError as error:
            error.wording = KEYWORDS
            raise
        if isinstance(result, dict):
            result["warnings"] = [worded(warning, KEYWORDS) for warning in result["warnings"]]
        return result

    return entered


def _with_entrances(cls: type[T]) -> type[T]:
    for name, method in list(vars(cls).items()):
        if isfunction(method) and name not in ("close", "__enter__", "__exit__"):
            setattr(cls, name, _entrance(method))
    return cls


@_with_entrances
class Project:
    """An open project file. Use it in a `with` statement, or call `close` when you are done.

    Every change is saved at once. Failures that a user can fix raise `DiscotoolError`.

    Each method but `close` returns the dictionary that its command prints with `--json`. Besides the keys
    that the method lists, the dictionary always has `warnings`, a list of messages. Languages are BCP 47 tags
    or ISO 639-3 codes, such as "tr" or "tur".

    Long-running methods take `progress`, a function that is called as `progress(stage, done, total)` between
    batches. `total` is 0 when it is unknown. The function may raise an exception to stop the job.
    """

    def __init__(self, path: AnyPath, *, create: bool = False) -> None:
        """Opens the project at `path`. With `create`, a project that does not exist is created."""
        self._project = open_project(LongPath(path), create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes the project file. There is nothing to save, since every change is saved when it is made."""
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
        take: str | Sequence[int] | None = None,
        as_new: bool = False,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Imports texts, subtitles, parallel text or annotated corpora. If any fails, none is added.

        lang: The language of the text. For parallel text give both, as "en,tr" or ["en", "tr"].
        format: "text", "word", "subtitles", "disrpt", "pdtb", "conll16", "pcc", "iwslt", "parallel", "table"
            or "tmx". By default it is inferred from each file.
        split: "train", "dev" or "test". By default the split in the file's or folder's name, else "train".
        annotator: Who made the annotations in the files.
        encoding: One encoding for all paths, or one per path, as in "utf-8,gb18030".
        tokenized: Split the text into words at spaces only.
        as_suggestions: Import the annotations as suggestions to review, instead of as gold.
        align_sentences: Align two texts or subtitle files that do not match line for line.
        links: A file with one line of i-j word links per sentence pair.
        links_base: The number of a sentence's first token in `links`, 0 or 1. By default it is inferred.
        documents: A file with one document id per sentence pair.
        columns: The two text columns of a table that has no header, counted from 1.
        force: Import even if the files seem not to match the language, encoding or layout given.
        take: Where a file has other words than the document that it is a version of, which of these
            `questions` to settle in the file's favour: "all", "none", or their numbers, counted from 1.
        as_new: Import another version of a known text as a document of its own.

        Returns how many `documents`, `sentences`, `pairs`, `relations` and `suggestions` were added, how
        many documents were already `known`, the `questions`, and how many were taken as `corrections`.
        """
        languages = lang.split(",") if isinstance(lang, str) else lang
        request = ImportRequest(
            paths=[LongPath(path) for path in paths],
            languages=languages,
            format=format,
            split=split,
            annotator=annotator,
            encoding=encoding,
            tokenized=tokenized,
            as_suggestions=as_suggestions,
            align_sentences=align_sentences,
            links=LongPath(links) if links else None,
            links_base=links_base,
            documents=LongPath(documents) if documents else None,
            columns=columns,
            force=force,
            take=merging.read_take(take) if isinstance(take, str) else take,
            as_new=as_new,
        )
        return importing.import_paths(self._project, request, progress).as_dict()

    def pair(self, source: str, target: str, *, progress: Progress = silent) -> dict[str, Any]:
        """Aligns the sentences of an imported document with those of its translation.

        `source` and `target` are document names or numbers. Earlier pairs between the two are replaced, and
        both documents end up in the same split. Returns the number of `pairs` and of `unmatched` sentences.
        """
        return commands.pair(self._project, [str(source), str(target)], progress).as_dict()

    def documents(
        self,
        *documents: str | int,
        rename: str | None = None,
        lang: str | None = None,
        split: str | None = None,
        set: Mapping[str, str] | None = None,
        cut_anew: bool = False,
        break_at: int | None = None,
        join: bool = False,
        remove: bool = False,
        free_room: bool = False,
    ) -> dict[str, Any]:
        """Lists the documents, or changes those given by name or number.

        rename: A new name. Several documents become NAME_1, NAME_2 and so on.
        lang: A new language.
        split: The split to move them to. Their translations move too.
        set: Metadata to set, such as {"speaker": "Ada"}. An empty value removes the key.
        cut_anew: Segment them into sentences and words again. Documents that are annotated, reviewed, handed
            out or from DISRPT files are skipped.
        break_at: Begin a new document at this sentence, counted from 1. The translations are broken too.
        join: Append the other documents to the first, in the order given, each with its translations.
        remove: Remove them with all their annotations. `undo` brings them back.
        free_room: Permanently delete all removed documents. Their removal and all earlier steps can then no
            longer be undone.

        The first four can be combined with each other, but not with the next four.

        Returns `documents`, a list with each document's `id`, `name`, `language`, `split`, `sentences`,
        `reviewed`, `relations`, `translations`, `annotators` and `metadata`. The `relations` are those of the
        gold, as `layer` says. After `break_at`, `join` or `remove`, it lists all documents.
        """
        metadata = {key: str(value) for key, value in (set or {}).items()}
        change = DocumentUpdate(name=rename, language=lang, split=split, metadata=metadata)
        return commands.documents(
            self._project,
            documents,
            change,
            remove=remove,
            free_room=free_room,
            cut_anew=cut_anew,
            break_at=break_at,
            join=join,
        ).as_dict()

    def split(self, shares: str | Sequence[float] = (80, 10, 10), *, seed: int = 0) -> dict[str, Any]:
        """Divides all documents into train, dev and test, keeping each with its translations.

        `shares` are the three splits' shares of the sentences. The same texts and `seed` give the same
        splits. Returns the number of sentences in `train`, `dev` and `test`.
        """
        return commands.split(
            self._project, read_shares(shares) if isinstance(shares, str) else shares, seed
        ).as_dict()

    def undo(self) -> dict[str, Any]:
        """Undoes the last change, whoever made it, and returns its name as `step`.

        Raises `DiscotoolError` if there is nothing to undo.
        """
        return history.report_undo(self._project, redo=False).as_dict()

    def redo(self) -> dict[str, Any]:
        """Redoes the last change that was undone, and returns its name as `step`.

        Raises `DiscotoolError` if there is nothing to redo.
        """
        return history.report_undo(self._project, redo=True).as_dict()

    def scheme(self, choice: AnyPath | None = None) -> dict[str, Any]:
        """Describes the sense scheme, after changing it to `choice` if that is given.

        `choice` is "All", "PDTB-3", "TED-CDB", "TED-MDB", or the path of a PDTB Annotator Options.cfg.
        Returns the list of `senses`, and `connective_inside`: whether Arg2 includes the connective, or None
        if it does so in Chinese only.
        """
        return commands.scheme(
            self._project, LongPath(choice) if isinstance(choice, PathLike) else choice
        ).as_dict()

    def suggest(
        self, *, encoder: AnyPath | None = None, links: str | None = None, progress: Progress = silent
    ) -> dict[str, Any]:
        """Runs the models on every queue row whose suggestions are missing or out of date.

        The encoder is downloaded if necessary. If the job is stopped, the next call resumes it.

        encoder: "labse", "mbert", or a folder that holds a copy of either.
        links: The word alignment method to use from now on: "neighbours", "argmax", "itermax" or "match". If
            it changes, unreviewed pairs are aligned again.

        Returns `read`, the number of rows that were processed.
        """
        return commands.suggest(self._project, _choice(encoder), links, progress).as_dict()

    def queue(
        self,
        *,
        order: str = "document",
        lacking_arguments: bool = False,
        curate: str | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Lists the sentences and sentence pairs that need review, with their suggestions.

        `order` is "document", or "riskiest" to put the rows with the most expected errors for each word
        first. Returns `rows`, each with `id`, `flags`, `expected_errors`, `check` (whether it is a random
        check) and `sides`.
        Each side has its `text` and `proposals`; docs/command-line.md lists all the keys.

        With `lacking_arguments`, it lists the rows, reviewed or not, in which an accepted connective lacks
        an argument.

        `curate` chooses the one language to work on, or "both". The project remembers it, and the window,
        `quality` and `stats` follow it. It is returned as `curated_language`, which is None for both.
        """
        report = queue_report.report(
            self._project, order, progress, lacking_arguments=lacking_arguments, curate=curate
        )
        return report.as_dict()

    def quality(
        self, *, lang: str | None = None, target: float | None = None, list: str | None = None
    ) -> dict[str, Any]:
        """Estimates the corpus's connective F1 from random checks, and how much is left to review.

        The arguments set the goal, which the project remembers, so only the first call needs any.

        lang: The language to estimate.
        target: The F1 to reach, from 50 to 100. It is 95 until you set another.
        list: The name of a list in the queue, such as "AG tr", to estimate instead of the whole language.

        Returns `f_score` and its 95% `interval` (from 0 to 1, or None with too few `checks`), whether the
        target is `reached`, about how many sentences are left `to_read`, and how many are `reviewed`,
        `unread`, and still `waiting` for the models. `reviewed_words` and `unread_words` count their words.
        """
        return goals.report(self._project, lang, target, list).as_dict()

    def lexicon(
        self,
        lang: str | None = None,
        *,
        never: str | None = None,
        default: tuple[str, str] | None = None,
        lift: str | None = None,
        join: tuple[str, str] | None = None,
        part: str | None = None,
        read: AnyPath | None = None,
        write: AnyPath | None = None,
        overwrite: bool = False,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Lists a language's connectives, sets a rule for one of them, or reads or writes a DiMLex file.

        `lang` is required if the project has several languages. Give at most one of these:

        never: Words that should never be suggested as a connective.
        default: A connective and the sense to suggest first for it, such as ("ise", "Contrast").
        lift: Words whose `never` or `default` rule should be removed.
        join: A variant and the connective to join it to, such as ("cuz", "because").
        part: A variant that should become a connective in its own right.
        read: A DiMLex file whose entries should be added.
        write: The DiMLex file to write. An existing file is replaced only with `overwrite`.

        Returns `connectives`, with the counts and senses of each. After a change it returns the
        number of entries `changed` instead, and after `write` the `files`.
        """
        request = LexiconRequest(
            never=never,
            default=default,
            lift=lift,
            join=join,
            part=part,
            read=LongPath(read) if read else None,
            write=LongPath(write) if write else None,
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
        """Runs the quick retrain on what was decided in `lang`. It needs at least 20 sentences.

        The new model is always kept, but it is put in use only if it passes a comparison with the current
        model. Call `suggest` afterwards to update the suggestions.

        bulk_accepted: Learn sentences that were accepted in bulk whole, and not just their decided words.
        prefer: The annotator whose version to use in disputes that are not adjudicated.

        Returns the new `version`, whether it was `promoted` (put in use), any `objections` to it, and the
        connective F1 `before` and `after`, from 0 to 1, or None if nothing could be compared.
        """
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
        """Fine-tunes a whole BERT model on one or more languages, as `discotool train --full` does.

        This can take hours on a CPU. If it is stopped, the same call resumes it.

        senses: Train the sense classifier instead of the connective tagger.
        base: The pretrained model, as a name on huggingface.co or a folder. By default it is chosen by
            language.
        epochs: The maximum number of epochs. By default 4 to 40, fewer for more data.
        patience: Stop after this many epochs with no improvement on dev. By default half of `epochs`.
        fresh: Discard any unfinished training and start again.

        `bulk_accepted`, `prefer` and the result are as for `train`.
        """
        languages = tuple(lang.split(",") if isinstance(lang, str) else lang)
        learns = thorough.SENSES if senses else thorough.CONNECTIVES
        request = thorough.Request(
            languages=languages,
            learns=learns,
            base=_choice(base),
            epochs=epochs,
            patience=patience,
            bulk_accepted=bulk_accepted,
            seed=seed,
        )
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
        as_listed: bool = False,
        prefer: str | None = None,
        annotator: str | None = None,
        notes: bool = False,
        guess_arguments: bool = False,
        overwrite: bool = False,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Exports to `output`: a folder for "disrpt", "pdtb", "conll16" and "release", otherwise a file.

        format: "disrpt", "pdtb", "conll16", "links", "tmx", "xlsx", "jsonl", "html", "bilingual" or
            "release".
        lang: The language to export. Required for "disrpt", "pdtb", "conll16" and "xlsx" if the project has
            several.
        subset: "curated" (reviewed and bulk-accepted sentences), "suggested" (also unreviewed sentences, with
            the model's labels), or the synthetic corpus "ag" or "pj". By default "curated", but "links" and
            "tmx" also include unreviewed pairs.
        dialect: The year of the DISRPT format: 2021, 2023, 2024 or 2025.
        altlex: Whether to include AltLex relations.
        split: Export only this split.
        prefer: The annotator whose version to use in disputes that are not adjudicated.
        annotator: Export this annotator's own work instead of the gold.
        notes: Include the annotators' notes in "html" and "release".
        guess_arguments: Give each connective that lacks arguments the model's first guess, marked as the
            model's. `guessed_arguments` in the result counts them.
        overwrite: Replace existing files that have other content.

        These apply only to the subsets "ag" and "pj":

        threshold: Drop pairs whose similarity score is below this. By default the encoder's threshold.
        need_candidate: Drop sentences with no tagged connective and no word from the list of connectives.
        drop_share: The share to drop of the sentences in which a word from that list is untagged.
        seed: The random seed for `drop_share`.
        preset: "paper" for the settings of Chapados Muermans and Kosseim (2022).
        as_listed: Export exactly the sentences that were last sent to the queue, with their present labels.

        Returns the `files` written, and counts that depend on the format. `warnings` says what the format
        could not hold.
        """
        if preset not in (None, "paper"):
            raise DiscotoolError(f"“{preset}” is not a preset. The only one is “paper”.")
        recipe = Recipe(
            threshold=threshold,
            need_candidate=need_candidate,
            drop_share=drop_share,
            seed=seed,
            paper=preset == "paper",
            as_listed=as_listed,
        )
        request = exporting.ExportRequest(
            output=LongPath(output),
            format=format,
            language=lang,
            subset=subset,
            dialect=str(dialect),
            altlex=altlex,
            split=split,
            recipe=recipe,
            overwrite=overwrite,
            gold=GoldPolicy(prefer=prefer, only=annotator),
            notes=notes,
            guess_arguments=guess_arguments,
        )
        return exporting.export(self._project, request, progress).as_dict()

    def hand_out(
        self, output: AnyPath, *documents: str, annotator: str, blind: bool = False, check: str | None = None
    ) -> dict[str, Any]:
        """Writes a small project to `output` for `annotator` to work on. Take it back with `merge`.

        documents: The names of the documents to hand out, with their translations. By default all.
        blind: Leave out all suggestions, so that the annotator works unaided.
        check: Have the annotator check existing work: "gold", or another annotator's name.

        Returns the `files` written, the number of `documents`, queue `rows` and relations `to_check`, and
        `blind`.
        """
        names = list(map(str, documents))
        return commands.hand_out(
            self._project, LongPath(output), annotator, names, None, blind=blind, check=check
        ).as_dict()

    def assign(
        self,
        folder: AnyPath,
        annotators: str | Sequence[str],
        *,
        overlap: int = 1,
        documents: Sequence[str | int] = (),
        lang: str | None = None,
        task: str | None = None,
        message: str = "",
        blind: bool = False,
        check: str | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Deals documents to `annotators`, and writes a hand-out for each into `folder`, or none at all.

        overlap: How many people get each document.
        documents: Names or numbers. Their translations go with them. By default all that nobody has.
        lang: The one language to annotate. By default every language.
        task: "relations" for all relations, or "connectives".
        message: What the annotators see above the text.

        `blind` and `check` are as for `hand_out`. Returns the `files` written, and the number of the `cycle`.
        """
        request = cycles.AssignRequest(
            annotators=annotators,
            overlap=overlap,
            documents=cycles.ids_of(self._project, documents),
            task=Task(language=lang, covers=read_kind(task), message=message, blind=blind, check=check),
        )
        return cycles.assign(self._project, LongPath(folder), request, progress).as_dict()

    def progress(self) -> dict[str, Any]:
        """Says who has which document.

        Returns `rows`, each with `document`, `id`, `language`, `annotator`, `cycle`, `reviewed`, `sentences`
        and `state`, and the numbers of the documents that are `ready` to adjudicate.
        """
        return tracking.report(self._project).as_dict()

    def finish(
        self, *documents: str | int, reopen: bool = False, annotator: str | None = None
    ) -> dict[str, Any]:
        """Marks documents as finished by `annotator`, by default the current one. `reopen` takes that back.

        Returns how many were `changed`.
        """
        change = tracking.reopen if reopen else tracking.finish
        return change(self._project, cycles.ids_of(self._project, documents), annotator).as_dict()

    def withdraw(
        self,
        annotator: str,
        *,
        documents: Sequence[str | int] = (),
        to: str | Sequence[str] = (),
        folder: AnyPath | None = None,
    ) -> dict[str, Any]:
        """Takes `documents` from an annotator, by default all unfinished ones. Their annotations stay.

        With `to`, it deals them to those people, and writes hand-outs into `folder` or beside the project.
        Returns how many were `withdrawn`, and the `files` written.
        """
        ids = cycles.ids_of(self._project, documents)
        where = LongPath(folder) if folder else None
        return cycles.withdraw(self._project, annotator, ids, successors=to, folder=where).as_dict()

    def agreement_with_model(self, *, progress: Progress = silent) -> dict[str, Any]:
        """Measures how often blind work and assisted work agree with the models.

        Returns `rows`, each with `language`, `model`, `work` and `sentences`, and with a `value` and its `n`
        for `connectives`, `senses` and `implicit`.
        """
        return bias.report(self._project, progress).as_dict()

    def feedback(self, output: AnyPath, *documents: str, annotator: str | None = None) -> dict[str, Any]:
        """Writes a project to `output` that shows `annotator` how their work was adjudicated.

        It covers the named `documents`, or all. Returns the `files` written, and the number of `documents`
        and `rulings`. Without `annotator`, `output` is a folder that gets a file for each annotator.
        """
        if annotator is None:
            ids = cycles.ids_of(self._project, documents)
            return handing_out.return_all_feedback(self._project, LongPath(output), ids).as_dict()
        return commands.feedback(
            self._project, LongPath(output), annotator, list(map(str, documents))
        ).as_dict()

    def guidelines(self, sense: str | None = None, *, text: str | None = None) -> dict[str, Any]:
        """Returns the team's guidelines for `sense`, or for every sense that has any.

        With `text`, it first sets the guideline for `sense`; an empty text removes the guideline. The
        result's `guidelines` maps each sense to its `text` and `examples`.
        """
        return guidelines.report(self._project, sense, text).as_dict()

    def merge(
        self,
        *others: AnyPath,
        annotator: str | None = None,
        preview: bool = False,
        take: str | Sequence[int] | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Merges in the annotations of hand-outs, other projects or PDTB folders that have the same texts.

        The project is backed up first, and the merge is one undo step.

        annotator: Who did the work. By default the name stored in the project file, or the folder's name.
        preview: Report what would change, without changing anything.
        take: Which of the `questions` to settle in favour of the other file: "all", "none", or their numbers,
            counted from 1.

        Returns the number of relations `added`, `changed` and `deleted`, sentences `reviewed`, `documents`
        and text `corrections`; the counts for each of the `annotators`; and the `questions`, which are the
        conflicts that the merge cannot settle by itself.
        """
        paths = list(map(LongPath, others))
        answer = merging.read_take(take) if isinstance(take, str) else take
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
        """Measures the agreement between the named annotators, or between all but checkers and second copies.

        With `trainee`, it compares that annotator with the gold from everybody else's work. `split`,
        `documents`, `where` and `by` select and group the documents, as for `stats`.

        Returns `n`, `agreement` and `kappa` for each of `type`, `sense1`, `sense2` and `sense3`; the `exact`
        and `overlap` F1 for each of `relations`, `connectives` and `arguments`; and in `pairs`, the same
        figures for each pair of annotators.
        """
        return agreement.report(
            self._project, names, trainee, silent, _narrowing(split, documents, where), by
        ).as_dict()

    def search(
        self,
        text: str | None = None,
        *,
        connective: str | None = None,
        sense: str | None = None,
        type: str | None = None,
        annotator: str | None = None,
        suggested: bool = False,
        status: str | None = None,
        lang: str | None = None,
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Finds whole words, in which * stands for the rest of a word.

        With `connective`, `sense`, `type`, `annotator` or `suggested`, or without `text`, it finds relations
        and undecided suggestions instead, and `text` must be in their sentence.

        status: That of the sentence: "unseen", "reviewed", "bulk-accepted" or "discarded".

        Returns `hits`, each with `document`, `document_id`, `language`, `span` and `text`; the words `before`
        and `after`; the `type` and `sense` there, who they are `by`, and the `status`.
        """
        request = SearchRequest(
            text=text,
            connective=connective,
            sense=sense,
            type=type,
            annotator=annotator,
            suggested=suggested,
            status=status,
            language=lang,
        )
        return search(self._project, request, progress).as_dict()

    def validate(
        self,
        *,
        split: str | None = None,
        documents: Sequence[str | int] = (),
        where: Mapping[str, str] | None = None,
        by: str | None = None,
        annotator: str | None = None,
        ask_the_model: bool = False,
        off: str | Sequence[str] = (),
        on: str | Sequence[str] = (),
        progress: Progress = silent,
    ) -> dict[str, Any]:
        """Checks the annotations against the rules. Errors in them are reported, and not raised.

        `split`, `documents`, `where` and `by` select and group the documents, as for `stats`.

        annotator: Check this annotator's own work instead of the gold.
        ask_the_model: Also list the reviewed labels that the model doubts. This needs the encoder.
        off, on: Rules to turn off or on first, by name. That holds for the whole project, and can be undone.

        Returns `problems`, each with `rule`, `level` ("error" or "warning"), `document`, `document_id`,
        `span` and `message`; their counts in `levels` and `rules`; the `dismissed` ones, which also have
        `reason` and `by`; the rules that are `off`; and the number of `relations` that were checked.
        """
        request = reporting.ValidateRequest(
            narrowing=_narrowing(split, documents, where),
            by=by,
            annotator=annotator,
            ask_the_model=ask_the_model,
            off=[off] if isinstance(off, str) else off,
            on=[on] if isinstance(on, str) else on,
        )
        return reporting.validate(self._project, request, progress).as_dict()

    def check(self, *, progress: Progress = silent) -> dict[str, Any]:
        """Checks the project file for damage.

        Returns `ok`, and `damage`, a list of what is wrong. Damage is reported this way and not raised.
        Unfinished annotations are not damage, and appear only in `warnings`.
        """
        return checking.check(self._project, progress).as_dict()

    def back_up(self) -> dict[str, Any]:
        """Copies the project into the folder NAME.backups beside it. Returns the copy's path in `files`."""
        return backing_up.back_up(self._project).as_dict()

    def stats(
        self,
        *,
        split: str | None = None,
        documents: Sequence[str | int] = (),
        where: Mapping[str, str] | None = None,
        by: str | None = None,
    ) -> dict[str, Any]:
        """Counts the project's documents, sentences, relations and senses.

        split: Count only this split.
        documents: Count only these documents, given by name or number.
        where: Count only documents with these values, such as {"speaker": "Ada"}. A key is a metadata key,
            "language" or "role" ("original" or "translation").
        by: Also count the gold separately for each value of this key, in `groups`. It may be a key as in
            `where`, "split" or "document".

        Returns the number of `documents`, `sentences`, `pairs`, `relations` and undecided `suggestions`, and
        counts by name in `queue`, `flags`, `types` and `senses`. Relations, types and senses are summed over
        all annotators; `layers` has them for each annotator, and `gold` for the gold.
        """
        return overview.stats(self._project, _narrowing(split, documents, where), by).as_dict()


@_entrance
def tag(
    input: AnyPath,
    output: AnyPath,
    *,
    lang: str,
    project: Project | None = None,
    altlex: bool = True,
    encoder: AnyPath | None = None,
    encoding: str = "utf-8",
    overwrite: bool = False,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Tags the connectives in a DISRPT or text file, and writes the result to `output` in DISRPT format.

    A DISRPT input keeps its tokens and dialect. A text becomes a .tok file if `output` ends in .tok, and a
    .conllu file otherwise.

    project: Use this project's model for `lang` instead of the starter model.
    altlex: Whether to tag AltLex as well as explicit connectives.
    encoder: "labse", "mbert", or a folder that holds a copy of either.
    encoding: The encoding of `input`.
    overwrite: Replace `output` if it exists.

    Returns the number of `sentences` and `connectives`. `progress` is as for `Project`.
    """
    request = tagging.TagRequest(
        input=LongPath(input),
        output=LongPath(output),
        language=lang,
        altlex=altlex,
        encoder=_choice(encoder),
        encoding=encoding,
        overwrite=overwrite,
    )
    return tagging.tag(project._project if project else None, InProcess(), request, progress).as_dict()


@_entrance
def score(gold: AnyPath, predicted: AnyPath) -> dict[str, Any]:
    """Scores the connectives in the DISRPT file `predicted` against `gold`, as the shared task does.

    Returns `precision`, `recall` and `f_score`, each from 0 to 1.
    """
    return tagging.score(LongPath(gold), LongPath(predicted)).as_dict()


def _narrowing(
    split: str | None, documents: Sequence[str | int], where: Mapping[str, str] | None
) -> Narrowing:
    named = [documents] if isinstance(documents, str) else documents
    values = {key: str(value) for key, value in (where or {}).items()}
    return Narrowing(split=split, documents=named, where=values)


def _choice(encoder: AnyPath | None) -> str | None:
    return None if encoder is None else str(LongPath(encoder) if isinstance(encoder, PathLike) else encoder)
