"""Trains the starter heads: `python -m discotool.project.starters CORPORA --encoder labse`.

resources/starters/README.md describes the data and the layout that CORPORA must have.
"""

import json
import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from discotool.corpus.pairs.odds import is_tentative
from discotool.corpus.relations.connective_lists import STARTER_LISTS, corpus_counts
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.passages import relation_examples
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT, IMPLICIT
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text, whole_sentence
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import lower_case
from discotool.corpus.text.variants import is_inflected
from discotool.corpus.training.examples import Example, document_examples
from discotool.formats import pdtb
from discotool.models.jobs import Batch, Dataset, Read, TrainStarter
from discotool.project.models.encoders import ENCODERS, prepare_encoder, starter_model
from discotool.project.runners import InProcess, Priority
from discotool.project.talks.insertions import INSERTED
from discotool.project.training.rehearsal import rehearsal_languages, rehearsal_text

_TED_MDB_LANGUAGES = ("en", "tr", "pt", "de", "ru")
# Four of the languages have no data but the two TED-MDB dev talks, so those talks are repeated.
_TED_MDB_REPEATS = 4
# TED-CDB's translation of one of those two talks.
_CHINESE_DEV_TALK = "token1971"


# By language, how often each connective has each sense.
_SensesOfWords = dict[str, list[tuple[str, str, int]]]


def starter_material(corpora: Path, *, ted_mdb: bool) -> Dataset:
    documents = list(_read(corpora / "gdtb" / "train", "en"))
    for number, talk in enumerate(_read(corpora / "ted-cdb" / "train", "zh")):
        if ted_mdb or talk.name != _CHINESE_DEV_TALK:
            # Users' Chinese is segmented by ICU, whose word boundaries differ from this corpus's.
            documents.append(_recut(talk) if number % 3 == 0 else talk)
    if ted_mdb:
        for language in _TED_MDB_LANGUAGES:
            documents += list(_read(corpora / "ted-mdb" / language / "dev", language)) * _TED_MDB_REPEATS
    return material_of(documents)


def held_out_halves(corpora: Path) -> list[Example]:
    """Returns the second half of each TED-MDB dev talk.

    The same half is held out in every language, so that no translation of it is trained on.
    """
    talks = (talk for tag in _TED_MDB_LANGUAGES for talk in _read(corpora / "ted-mdb" / tag / "dev", tag))
    return [
        example for talk in talks for example in list(document_examples(talk))[len(talk.sentences) // 2 :]
    ]


def material_of(documents: Iterable[Document]) -> Dataset:
    dataset = Dataset()
    for talk in documents:
        known = relation_examples(
            Outline(talk.text, talk.language, talk.sentences), talk.relations, lambda _: True
        )
        dataset.extend(Dataset(list(document_examples(talk)), list(known)))
    return dataset


def starter_insertions(corpora: Path) -> dict[str, _SensesOfWords]:
    return {"inserted": _inserted(corpora), "explicit": _explicit(corpora)}


def _explicit(corpora: Path) -> _SensesOfWords:
    """Counts explicit connectives by sense, for use where a sense has no known inserted connective."""
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for example in set(starter_material(corpora, ted_mdb=True).examples):
        for label in (label for label in example.labels if label.type == EXPLICIT and len(label.ranges) == 1):
            word = _spelled(example.words, label.ranges[0], example.language)
            if all(map(str.isalpha, word.split())) and not is_inflected(word, example.language):
                counts[example.language].update((word, sense) for sense in label.senses)
    return {
        language: [
            (*key, n) for key, n in sorted(counter.items(), key=lambda entry: (-entry[1], entry[0]))[:200]
        ]
        for language, counter in sorted(counts.items())
    }


def _inserted(corpora: Path) -> _SensesOfWords:
    folders = [("en", corpora / "gdtb" / "train"), ("zh", corpora / "ted-cdb" / "train")]
    # TED-MDB's German and Russian annotators inserted English words.
    folders += [(language, corpora / "ted-mdb" / language / "dev") for language in ("en", "tr", "pt")]
    counts: dict[str, Counter[tuple[str, str]]] = {}
    for language, folder in folders:
        counts.setdefault(language, Counter()).update(
            (relation.inserted[0].lower().replace("none", "NONE"), relation.senses[0])
            for talk in _read(folder, language)
            for relation in talk.relations
            if relation.type == IMPLICIT and relation.inserted and relation.senses
        )
    return {
        language: [(*key, n) for key, n in counter.most_common(120) if n > 1]
        for language, counter in counts.items()
    }


def starter_connectives(corpora: Path) -> dict[str, dict[str, int]]:
    """Counts how often each connective piece is tagged, by language."""
    examples = set(starter_material(corpora, ted_mdb=True).examples)
    lists = {}
    for language in sorted(rehearsal_languages()):
        in_language = [example for example in examples if example.language == language]
        explicit, altlex = Counter[str](), Counter[str]()
        for example in in_language:
            for label in example.labels:
                pieces = {_spelled(example.words, piece, language) for piece in label.ranges}
                (altlex if label.type == ALTLEX else explicit).update(pieces)
        sentences = (example.words for example in in_language)
        found = _found(corpora, language)
        lists[language] = corpus_counts(sentences, explicit=explicit, altlex=altlex, found=found)
    return lists


def _found(corpora: Path, language: str) -> Counter[str]:
    """Counts the connectives that the starter finds in unlabelled text, as two talks miss many words."""
    sentences = [words for passage in rehearsal_text(language) for words in passage]
    if language == "tr":
        news = (corpora / "ntrex" / "tr.txt").read_text(encoding="utf-8")
        sentences += [sentence.words(news) for sentence in cut_text(news, language)]
    model = starter_model(prepare_encoder(None, "labse"))
    read = InProcess().run(
        Read(
            encoder=model.encoder,
            to_tag=[Batch(model=model, language=language, sentences=sentences)],
            to_align=[],
        ),
        Priority.BACKLOG,
    )
    return Counter(
        word
        for (_, words), predictions in read.predictions.items()
        for prediction in predictions
        if prediction.type == EXPLICIT and not is_tentative(prediction.confidence)
        for piece in prediction.ranges
        if not is_inflected(word := _spelled(words, piece, language), language)
    )


def _spelled(words: Words, piece: Piece, language: str) -> str:
    return lower_case(("" if language == "zh" else " ").join(words[slice(*piece)]))


def _read(root: Path, language: str) -> Iterator[Document]:
    return (pdtb.read(entry, language, default_scheme(), []) for entry in pdtb.list_entries(root))


def _recut(talk: Document) -> Document:
    """Returns the talk with its spaces removed, segmented into words as raw text would be."""
    offsets = [0, *accumulate(character != " " for character in talk.text)]
    text = talk.text.replace(" ", "")

    def moved(span: Span) -> Span:
        return tuple((offsets[min(a, len(talk.text))], offsets[min(b, len(talk.text))]) for a, b in span)

    extents = moved(tuple(sentence.extent for sentence in talk.sentences))
    sentences = [whole_sentence(text, extent, talk.language) for extent in extents]
    relations = [relation.with_spans_moved(moved) for relation in talk.relations]
    return replace(talk, text=text, sentences=list(filter(None, sentences)), relations=relations)


def main() -> None:
    parser = ArgumentParser(description="Trains the starter heads.")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--encoder", choices=ENCODERS, default="labse")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without-ted-mdb", action="store_true", help="English and Chinese alone")
    parser.add_argument("-o", "--output", type=Path, help="default: the shipped file")
    parser.add_argument("--lists", action="store_true", help="write the lists of connectives instead")
    options = parser.parse_args()
    if options.lists:
        for path, count in ((INSERTED, starter_insertions), (STARTER_LISTS, starter_connectives)):
            path.write_text(json.dumps(count(options.corpora), ensure_ascii=False) + "\n", encoding="utf-8")
        return

    def progress(stage: str, done: int, total: int) -> None:
        print(f"\r{stage}: {done:,} of {total:,}".ljust(60), end="", file=sys.stderr)

    encoder = prepare_encoder(None, options.encoder, progress)
    train = starter_material(options.corpora, ted_mdb=not options.without_ted_mdb)
    dev = material_of(
        [*_read(options.corpora / "gdtb/dev", "en"), *_read(options.corpora / "ted-cdb/dev", "zh")]
    )
    held_out = [] if options.without_ted_mdb else held_out_halves(options.corpora)
    job = TrainStarter(
        encoder=encoder.name,
        train=train,
        dev=dev,
        senses=default_scheme().leaves,
        seed=options.seed,
        held_out=held_out,
    )
    output = options.output or encoder.starter
    output.write_bytes(InProcess().run(job, Priority.BACKLOG, progress))
    print(f"\nWrote {output}.", file=sys.stderr)


if __name__ == "__main__":
    main()
