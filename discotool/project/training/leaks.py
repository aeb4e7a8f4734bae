"""Keeps tested sentences out of training, also where they come again as a copy or a translation."""

from collections.abc import Collection, Iterator, Sequence

from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import token_range
from discotool.corpus.training.examples import sentence_hashes
from discotool.models.jobs import Dataset
from discotool.project.file.opening import ProjectFile
from discotool.store.core.rows import Place
from discotool.store.documents import documents
from discotool.store.documents.document_list import titles

# In documents.
_BATCH = 20


class Tested:
    """The sentences of the test split and of `more`, their copies, and their translations."""

    def __init__(self, project: ProjectFile, more: Sequence[Dataset] = ()) -> None:
        with project.store.read() as connection:
            splits = {title.id: title.split for title in titles(connection)}
        self._hashes = {
            value for dataset in more for words in dataset.sentences for value in sentence_hashes(words)
        }
        for ids in _batches([id_ for id_, split in splits.items() if split == "test"]):
            texts = _Texts(project, ids)
            self._hashes.update(
                *(texts.hashes((id_, *extent)) for id_ in ids for extent in texts.extents[id_])
            )
        pairs = [
            pair for ids in _batches(list(splits) if self._hashes else []) for pair in _pairs(project, ids)
        ]
        # Twice, since two translations meet only in their source.
        for _ in range(2):
            self._hashes.update(*[both for both in pairs if not self._hashes.isdisjoint(both)])

    def __contains__(self, words: Words) -> bool:
        return bool(self._hashes) and not self._hashes.isdisjoint(sentence_hashes(words))

    def removed_from(self, dataset: Dataset) -> Dataset:
        # A relation is learned with the sentences around it.
        relation_examples = [
            p for p in dataset.relation_examples if not any(s in self for s in p.passage.sentences)
        ]
        return Dataset(
            [example for example in dataset.examples if example.words not in self], relation_examples
        )


def hashes_at(project: ProjectFile, places: Sequence[Place]) -> set[int]:
    """Returns the hashes of the sentences at these places."""
    texts = _Texts(project, {document_id for document_id, _, _ in places})
    return {value for place in places for value in texts.hashes(place)}


class _Texts:
    def __init__(self, project: ProjectFile, ids: Collection[int]) -> None:
        with project.store.read() as connection:
            self._texts = documents.texts(connection, ids)
            self.extents = documents.sentence_extents(connection, ids)

    def hashes(self, place: Place) -> list[int]:
        """Returns the hashes of the place as a whole, and of each sentence in it."""
        document_id, first, last = place
        text, extents = self._texts[document_id], self.extents[document_id]
        pieces = {(first, last), *extents[slice(*token_range((first, last), extents))]}
        return [value for start, end in pieces for value in sentence_hashes((text[start:end],))]


def _pairs(project: ProjectFile, sources: Sequence[int]) -> list[tuple[int, ...]]:
    with project.store.read() as connection:
        pairs = documents.translated_places(connection, sources)
    texts = _Texts(project, {place[0] for both in pairs for place in both})
    return [(*texts.hashes(source), *texts.hashes(target)) for source, target in pairs]


def _batches(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
