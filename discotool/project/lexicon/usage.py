"""Counts how each connective of a language is used."""

from collections import Counter
from collections.abc import Iterator, Mapping

from discotool.corpus.lexicon.entries import Entry, Finder
from discotool.corpus.lexicon.usage import Precedents, Usage, labelled_affixes, other_uses
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.affixes import NO_AFFIXES
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Span, span_text, token_indices
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.validation.languages import habits_of
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.pairs.connective_lists import connective_list
from discotool.project.reports import Report
from discotool.store.documents import documents
from discotool.store.lexicon import usage
from discotool.store.lexicon.entries import load_lexicon, load_lexicons


def connectives(project: ProjectFile, language: str, progress: Progress = silent) -> list[Usage]:
    """Returns the usage of every connective in all its spellings, the most frequent first.

    This covers those that are labelled, suggested, in the lexicon or in the list of connectives.
    """
    listed = connective_list(project, language)
    tags = {language, *languages(project)}
    with project.store.read() as connection:
        lexicons = load_lexicons(connection, tags)
        headings = documents.headings(connection, language, worked_on=True)
    lexicon = lexicons[language]
    found: dict[str, Usage] = {}
    # Each spelling's connective and text, by its key.
    spellings: dict[str, tuple[Usage, str]] = {}

    def of(words: str, uses: int = 0) -> Usage:
        key = entry_key(words, language)
        if key not in spellings:
            head = lexicon.head(words)
            spellings[key] = found.setdefault(head.key, Usage(head)), lexicon.entry(words).text
        connective, text = spellings[key]
        if key != connective.entry.key:
            connective.variants[text] += uses
        return connective

    for entry in lexicon.entries.values():
        connective = of(entry.text)
        if entry.is_from_a_file:
            connective.from_files.append(entry)
    for words in listed:
        of(words)
    with project.store.read() as connection:
        for words, count in usage.suggested(connection, language):
            of(words, count).suggested += count
    # By document. A connective with two relations is one use of its words.
    signals: dict[int, set[Span]] = {}
    for done, heading in enumerate(headings):
        progress("Counting connectives", done, len(headings))
        with project.store.read() as connection:
            text, relations = usage.labelled(connection, project.store.annotator, heading.id)
        signals[heading.id] = {relation.signal for relation in relations}
        for signal in signals[heading.id]:
            of(span_text(signal, text), 1).labelled += 1
        for relation in relations:
            of(span_text(relation.signal, text)).senses.update(relation.senses)
    unseen = (text for connective in found.values() for text in lexicon.spellings(connective.entry))
    finder = Finder({*spellings, *(entry_key(text, language) for text in unseen)}, language)
    # Where no connective is an affix, a cut word is only a tokeniser's slip.
    affixes = NO_AFFIXES
    if habits_of(language).has_bound_connectives:
        affixes = labelled_affixes(_curated(project, signals, "Looking for affixes", progress), language)
    others: Counter[str] = Counter()
    for text, curated, labelled in _curated(project, signals, "Counting their other uses", progress):
        extents = tuple(sentence.extent for sentence in curated)
        for signal in labelled:
            of(span_text(signal, text)).reviewed += bool(token_indices(signal[:1], extents))
        uses = other_uses(text, curated, labelled, finder, affixes)
        others.update(lexicon.head(words).key for words in uses)
    for key, connective in found.items():
        connective.occurrences = connective.reviewed + others[key]
    namers = {tag: lexicons[tag].namer(()) for tag in tags}
    with project.store.read() as connection:
        for key, other, words, count in usage.translations(connection, language):
            if key in spellings and other in lexicons:
                connective, _ = spellings[key]
                connective.translations[other, namers[other](words)] += count
    return sorted(
        found.values(),
        key=lambda connective: (
            not connective.entry.overruled,
            -connective.labelled - connective.suggested,
            not connective.entry.has_rule,
        ),
    )


def _curated(
    project: ProjectFile, signals: Mapping[int, set[Span]], stage: str, progress: Progress
) -> Iterator[tuple[str, list[Sentence], set[Span]]]:
    """Yields each document's text, curated sentences and signals. All at once would fill memory."""
    for done, (document_id, in_document) in enumerate(signals.items()):
        progress(stage, done, len(signals))
        with project.store.read() as connection:
            text, sentences = usage.curated(connection, project.store.annotator, document_id)
        yield text, sentences, in_document


def head(project: ProjectFile, language: str, words: str) -> Entry:
    """Returns the head of the connective that `words` are a spelling of."""
    with project.store.read() as connection:
        return load_lexicon(connection, language).head(words)


def precedents(
    project: ProjectFile, language: str, words: str, *, without: int | None = None, most: int = 3
) -> Precedents:
    """Returns how `words` were labelled before. `without` is the id of a relation to leave out."""
    with project.store.read() as connection:
        return usage.precedents(connection, language, words, without, most)


def rule_text(entry: Entry) -> str:
    if entry.never:
        return "never"
    return f"{short_name(entry.default_sense)} by default" if entry.default_sense else ""


def overruled_notes(connective: Usage) -> list[str]:
    """Returns a sentence for each stored rule that has no effect, because the same word has another."""
    entry = connective.entry
    return [
        f"Two spellings of “{entry.text}” had different rules. “{rule_text(entry)}” holds for both, and not "
        f"“{rule_text(other)}”, which was set for “{other.text}”. Set the rule that you want."
        for other in entry.overruled
    ]


def describe(project: ProjectFile, language: str, progress: Progress = silent) -> Report:
    found = connectives(project, language, progress)
    lines = (
        f"{connective.entry.text}\t{connective.labelled} labelled\t{connective.suggested} suggested\t"
        f"{rule_text(connective.entry)}"
        for connective in found
    )
    figures = [
        {
            "text": connective.entry.text,
            "variants": dict(connective.variants.most_common()),
            **{key: getattr(connective, key) for key in ("labelled", "suggested", "occurrences", "share")},
            "senses": {sense: connective.senses[sense] for sense in connective.all_senses},
            "translations": [
                {"language": other, "text": words, "count": count}
                for (other, words), count in connective.translations.most_common()
            ],
            "never": connective.entry.never,
            "default_sense": connective.entry.default_sense,
            "from_file": bool(connective.from_files),
        }
        for connective in found
    ]
    return Report(
        "\n".join(map(str.rstrip, lines)) or "No connective yet.",
        {"language": language, "connectives": figures},
        [note for connective in found for note in overruled_notes(connective)],
    )
