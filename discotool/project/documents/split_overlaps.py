"""Finds sentences that occur in two splits, which would inflate a model's test score."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import compress, groupby, repeat
from operator import itemgetter

from discotool.corpus.text.letters import letters
from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.splits import SPLITS
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.store.documents import document_list, documents
from discotool.store.documents.document_list import titles

# In bytes of UTF-8. A shorter sentence, such as "Thank you.", recurs by chance.
_SHORTEST = 20
_BATCH, _SHOWN = 50, 60


# By document id, whether each of its sentences is to be compared.
Sentences = Mapping[int, Sequence[bool]]


def overlap_notes(
    project: ProjectFile, languages: Collection[str] | None = None, only: Sentences | None = None
) -> list[str]:
    with project.store.read() as connection:
        every = {
            document.id: document for document in titles(connection) if only is None or document.id in only
        }
        several = len({document.split for document in every.values()}) > 1
        pairings = (
            [both for both in documents.all_pairings(connection) if every.keys() >= set(both)]
            if several
            else []
        )
    splits: dict[str, dict[int, str]] = defaultdict(dict)
    for document in every.values():
        if languages is None or document.language in languages:
            splits[document.language][document.id] = document.split
    notes = [
        note
        for tag, by_document in splits.items()
        if len(set(by_document.values())) > 1
        for note in _of_language(project, tag, by_document, only)
    ]
    if parted := [(every[a], every[b]) for a, b in pairings if every[a].split != every[b].split]:
        source, target = parted[0]
        notes.append(
            f"Found {counted(len(parted), 'translation')} in a different split from the original, such as "
            f"{target.name} ({target.split}), which translates {source.name} ({source.split}). Set the "
            "split of either document again to bring them together."
        )
    return notes


def _of_language(
    project: ProjectFile, language: str, splits: dict[int, str], only: Sentences | None
) -> Iterator[str]:
    ids = sorted(splits, key=lambda id_: SPLITS.index(splits[id_]))
    last: dict[int, str] = {}
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], str] = {}
    for id_, text in _sentences(project, ids, only):
        if len(key := letters(text).encode()) >= _SHORTEST:
            both = last.get(hash(key), splits[id_]), splits[id_]
            last[hash(key)] = splits[id_]
            if both[0] != both[1]:
                counts[both] += 1
                examples.setdefault(both, " ".join(text.split()))
    for (first, second), count in counts.items():
        example = examples[first, second]
        yield (
            f"In both the {first} and the {second} split: {counted(count, f'{language} sentence')}, such as "
            f"“{shortened(example, _SHOWN // 2)}”."
        )


def _sentences(project: ProjectFile, ids: Sequence[int], only: Sentences | None) -> Iterator[tuple[int, str]]:
    for start in range(0, len(ids), _BATCH):
        some = ids[start : start + _BATCH]
        with project.store.read() as connection:
            read = list(document_list.sentence_texts(connection, some))
        for id_, sentences in groupby(read, key=itemgetter(0)):
            yield from compress(sentences, repeat(True) if only is None else only[id_])
