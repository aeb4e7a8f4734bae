"""Tags a file outside any project, and scores one file against another."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import NO_LEXICON, Lexicon
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.relation import ALTLEX
from discotool.corpus.text.languages import base_language, language_tag
from discotool.corpus.text.notes import condensed
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece
from discotool.corpus.text.variants import BETWEEN
from discotool.corpus.training.examples import Prediction
from discotool.corpus.training.scoring import compare, official_spans
from discotool.formats import disrpt
from discotool.formats.atomic_write import replacing
from discotool.formats.disrpt.writer import TaggedSentence, write_document, write_retagged
from discotool.models.jobs import Batch, Model, Read
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.importing.inputs import ImportRequest, file_format, read_running_text
from discotool.project.models.encoders import active_model, current_encoder, prepare_encoder, starter_model
from discotool.project.reports import Report, counted
from discotool.project.runners import Priority, Runner
from discotool.store.lexicon.entries import load_lexicon


@dataclass(frozen=True, kw_only=True)
class TagRequest:
    input: Path
    output: Path
    language: str
    altlex: bool = True
    encoder: str | None = None
    heads: Path | None = None
    dialect: str | None = None
    encoding: str = "utf-8"
    tokenized: bool = False
    overwrite: bool = False


def tag(
    project: ProjectFile | None, runner: Runner, request: TagRequest, progress: Progress = silent
) -> Report:
    """With the project's model for the language where it has one, else with the starter heads."""
    language = language_tag(request.language)
    if request.output.resolve() in (request.input.resolve(), project and project.path.resolve()):
        raise DiscotoolError(f"Tagging would overwrite {request.output}. Choose another output file.")
    dialect = disrpt.DIALECTS.get(request.dialect or "")
    warnings: list[str] = []
    # The project's name for the language, under which it keeps its model and its standing rules.
    in_project = _language_in(project, language) if project else language
    lexicon = _lexicon(project, in_project)

    def is_wanted(prediction: Prediction, words: Words) -> bool:
        text = BETWEEN.join(" ".join(words[first:end]) for first, end in prediction.ranges)
        return (request.altlex or prediction.type != ALTLEX) and not lexicon.forbids(text)

    def find(sentences: list[Words]) -> list[list[Piece]]:
        model = _model(project, request, in_project, progress)
        job = Read(
            encoder=model.encoder,
            to_tag=[Batch(model=model, language=language, sentences=sentences)],
            to_align=[],
        )
        found = runner.run(job, Priority.RETRAIN, progress).predictions
        return [
            [
                piece
                for prediction in found[language, words]
                if is_wanted(prediction, words)
                for piece in prediction.ranges
            ]
            for words in sentences
        ]

    if file_format(request.input) == "disrpt":
        file = disrpt.parse(request.input, request.encoding)
        if disrpt.is_masked(file.forms):
            raise DiscotoolError(disrpt.masked_message(str(request.input)))
        cut = (disrpt.block_sentences(file, block, language) for block in file.blocks)
        blocks = [[sentence.words(passage) for sentence in sentences] for passage, sentences in cut]
        ranges = find([words for block in blocks for words in block])
        remaining = iter(ranges)
        tags = [_block_tags(block, list(islice(remaining, len(block)))) for block in blocks]
        with replacing(request.output, overwrite=request.overwrite) as output:
            write_retagged(output, file, tags, dialect or file.dialect)
    else:
        reading = ImportRequest(
            paths=[request.input],
            languages=[language],
            encoding=request.encoding,
            tokenized=request.tokenized,
        )
        document = read_running_text(reading, request.input, language, warnings)
        ranges = find([sentence.words(document.text) for sentence in document.sentences])
        tagged = [
            TaggedSentence(number, sentence, sentence.tokens, pieces)
            for number, (sentence, pieces) in enumerate(zip(document.sentences, ranges, strict=True), start=1)
        ]
        with replacing(request.output, overwrite=request.overwrite) as output:
            is_tok = request.output.suffix.lower() == ".tok"
            tok, conllu = (output, io.StringIO()) if is_tok else (io.StringIO(), output)
            write_document(
                tok, conllu, document.name, document.text, tagged, dialect or disrpt.DIALECTS["2025"]
            )
    total = sum(map(len, ranges))
    summary = (
        f"Tagged {counted(total, 'connective')} in {counted(len(ranges), 'sentence')}: {request.output}."
    )
    return Report(summary, {"sentences": len(ranges), "connectives": total}, condensed(warnings))


def _model(project: ProjectFile | None, request: TagRequest, language: str, progress: Progress) -> Model:
    # Tagging a file must not change the project's choice of encoder.
    encoder = prepare_encoder(None, request.encoder or current_encoder(project).name, progress)
    if project is None or request.heads:
        return starter_model(encoder, request.heads)
    return active_model(project, language, encoder)


def _language_in(project: ProjectFile, language: str) -> str:
    near = [tag for tag in languages(project) if base_language(tag) == base_language(language)]
    return near[0] if near and language not in near else language


def _lexicon(project: ProjectFile | None, language: str) -> Lexicon:
    if project is None:
        return NO_LEXICON
    with project.store.read() as connection:
        return load_lexicon(connection, language)


def _block_tags(sentences: Sequence[Words], ranges: Sequence[list[Piece]]) -> list[str]:
    return [
        tag
        for words, pieces in zip(sentences, ranges, strict=True)
        for tag in disrpt.range_tags(pieces, len(words))
    ]


def score(gold_path: Path, predicted_path: Path) -> Report:
    gold, predicted = disrpt.parse(gold_path), disrpt.parse(predicted_path)
    if len(gold.forms) != len(predicted.forms):
        raise DiscotoolError(
            f"{gold_path} has {counted(len(gold.forms), 'token')} but {predicted_path} has "
            f"{len(predicted.forms):,}. Both files need the same tokens; tag the gold file itself."
        )
    differing = sum(a != b for a, b in zip(gold.forms, predicted.forms, strict=True))
    warnings = [f"The files spell {counted(differing, 'token')} differently."] if differing else []
    result = compare(official_spans(gold.tags), official_spans(predicted.tags))
    if not result.gold_count:
        warnings.append(f"{gold_path} has no connective tags.")
    names = ("precision", "recall", "f_score", "gold_count", "pred_count")
    summary = (
        f"Precision {result.precision * 100:.2f}, recall {result.recall * 100:.2f}, "
        f"F1 {result.f_score * 100:.2f} ({result.gold_count:,} gold and {result.pred_count:,} predicted)."
    )
    return Report(summary, {name: getattr(result, name) for name in names}, warnings)
