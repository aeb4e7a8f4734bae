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
            splits = {one.id: one.split for one in titles(connection)}
        self._hashes = {value for own in more for words in own.sentences for value in sentence_hashes(words)}
        for ids in _batches([id_ for id_, split in splits.items() if split == "test"]):
            texts = _Texts(project, ids)
            self._hashes.update(*(texts.hashes((id_, *one)) for id_ in ids for one in texts.extents[id_]))
        pairs = [
            one for ids in _batches(list(splits) if self._hashes else []) for one in _pairs(project, ids)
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
        return Dataset([one for one in dataset.examples if one.words not in self], relation_examples)


class _Texts:
    def __init__(self, project: ProjectFile, ids: Collection[int]) -> None:
        with project.store.read() as connection:
            self._texts = documents.texts(connection, ids)
            self.extents = documents.sentence_extents(connection, ids)

    def hashes(self, place: Place) -> list[int]:
        """Of the place as a whole, and of each sentence in it."""
        text, extents = self._texts[place[0]], self.extents[place[0]]
        pieces = {place[1:], *extents[slice(*token_range(place[1:], extents))]}
        return [value for start, end in pieces for value in sentence_hashes((text[start:end],))]


def _pairs(project: ProjectFile, sources: Sequence[int]) -> list[tuple[int, ...]]:
    with project.store.read() as connection:
        pairs = documents.translated_places(connection, sources)
    texts = _Texts(project, {place[0] for both in pairs for place in both})
    return [(*texts.hashes(source), *texts.hashes(target)) for source, target in pairs]


def _batches(ids: list[int]) -> Iterator[list[int]]:
    return (ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH))
