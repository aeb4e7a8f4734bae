"""The connectives to insert in a language, from the starter's counts and the project's own."""

import json
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.relations.insertions import Insertions, directed_senses
from discotool.corpus.relations.senses import Scheme, same_at_level_2
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spelling import lower_case
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.store.documents.document_list import titles
from discotool.store.talks import loading

INSERTED = RESOURCES / "starters" / "inserted.json"
# The total weight of each starter source, measured in the project's own relations: the language's inserted
# connectives, its explicit connectives, and the senses of English implicit relations.
_INSERTED_WEIGHT, _EXPLICIT_WEIGHT, _ENGLISH_WEIGHT = 200, 50, 10
# The weight of a word of known direction that nobody has used.
_UNUSED_WEIGHT = 0.01

# A word, a sense and a count.
_Counts = Collection[tuple[str, str, int]]


@cache
def starter_counts(language: str) -> _Counts:
    """Returns how often the public corpora have each inserted or explicit connective with each sense."""
    counts = json.loads(INSERTED.read_bytes())
    return [
        count for kind in ("inserted", "explicit") for count in counts[kind].get(base_language(language), ())
    ]


def insertions(project: ProjectFile, language: str, scheme: Scheme) -> Insertions:
    with project.store.read() as connection:
        in_project = [(*key, count) for key, count in loading.inserted_counts(connection, language).items()]
    inserted = _starter()["inserted"].get(base_language(language), [])
    explicit = _starter()["explicit"].get(base_language(language), [])
    implicit = [*_weighed(inserted, _INSERTED_WEIGHT, scheme), *_weighed(in_project, None, scheme)]
    senses: Counter[str] = Counter()
    for _, sense, weight in (*implicit, *_weighed(_starter()["inserted"]["en"], _ENGLISH_WEIGHT, scheme)):
        senses.update({sense: weight})
    directed = {
        word: nearest
        for word, sense in directed_senses(language).items()
        if (nearest := scheme.nearest(sense))
    }
    weights: Counter[tuple[str, str]] = Counter()
    weights.update(dict.fromkeys(directed.items(), _UNUSED_WEIGHT))
    for word, counted, weight in (*implicit, *_weighed(explicit, _EXPLICIT_WEIGHT, scheme)):
        sense = directed.get(lower_case(word), counted)
        if not same_at_level_2(sense, counted):
            sense = counted
        if word:
            weights.update({(word, sense): weight})
    return Insertions([sense for sense, _ in senses.most_common()], weights)


def insertions_by_document(project: ProjectFile, ids: Collection[int]) -> dict[int, Insertions]:
    with project.store.read() as connection:
        languages = (
            {title.id: title.language for title in titles(connection) if title.id in ids} if ids else {}
        )
    by_language = {tag: insertions(project, tag, project_scheme(project)) for tag in set(languages.values())}
    return {id_: by_language[tag] for id_, tag in languages.items()}


def _weighed(counts: _Counts, together: int | None, scheme: Scheme) -> Iterable[tuple[str, str, float]]:
    """Returns the counts in the scheme's senses, scaled to add up to `together` if that is given."""
    factor = together / sum(count for *_, count in counts) if together and counts else 1
    return [
        (word, nearest, count * factor) for word, sense, count in counts if (nearest := scheme.nearest(sense))
    ]


@cache
def _starter() -> dict[str, dict[str, _Counts]]:
    return json.loads(INSERTED.read_bytes())
