"""Links between relations, against those that TED-MDB publishes for English with three languages.

The gold of each language is imported, and the talks are paired and their words linked by discotool.
"""

import re
from collections.abc import Iterator, Sized
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple
from xml.etree import ElementTree

from common import discotool, parser

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.spans import span_text
from discotool.project.documents.finding import titles
from discotool.project.file.opening import ProjectFile, open_project
from discotool.store.documents.documents import all_pairings, texts
from discotool.store.talks.counterparts import load_couples

LANGUAGES = "de", "pt", "ru"
TALKS = {"dev": ("1927", "1971"), "test": ("1976", "1978", "2009", "2150")}


class Key(NamedTuple):
    """A relation by its letters, since the published links have no offsets."""

    talk: str
    type: str
    arg1: str
    arg2: str


Links = set[tuple[Key, Key]]


def key(talk: str, kind: str | None, arg1: str | None, arg2: str | None) -> Key:
    first, second = ("".join(filter(str.isalnum, text or "")).lower() for text in (arg1, arg2))
    return Key(talk_number(talk), kind or "", first, second)


def talk_number(name: str) -> str:
    return re.findall(r"\d{4}", name)[0]


def build(corpora: Path, path: Path) -> None:
    for language in ("en", *LANGUAGES):
        discotool("import", path, corpora / "ted-mdb" / language, "--lang", language)
    with closing(open_project(path)) as project:
        documents = titles(project)
    for target in (title for title in documents if title.language != "en"):
        english = (title for title in documents if title.language == "en")
        source = next(title for title in english if talk_number(title.name) == talk_number(target.name))
        discotool("pair", path, source.id, target.id)
    discotool("suggest", path)


def published(corpora: Path, language: str) -> Links:
    links = set()
    for pair in ElementTree.parse(corpora / f"relation-links/Aligned_en_{language}.xml").iter(
        "relation_pair"
    ):
        keys = {
            found.get("Language"): key(
                found.get("TalkID", ""), found.get("Type"), found.findtext("Arg1"), found.findtext("Arg2")
            )
            for found in pair.iter("relation")
        }
        if len(keys) == 2:
            links.add((keys["en"], keys[language]))
    return links


def ours(project: ProjectFile, language: str) -> Iterator[tuple[Key | None, Key | None]]:
    documents = {title.id: title for title in titles(project)}

    def key_of(id_: int, relation: Relation, text: str) -> Key:
        return key(
            documents[id_].name, relation.type, span_text(relation.arg1, text), span_text(relation.arg2, text)
        )

    with project.store.read() as connection:
        for pairing in all_pairings(connection):
            if documents[pairing[1]].language == language:
                text = texts(connection, pairing)
                for couple in load_couples(connection, pairing, GoldPolicy()):
                    source, target = (
                        member and key_of(id_, member.relation, text[id_])
                        for id_, member in zip(pairing, couple.members, strict=True)
                    )
                    yield source, target


def share(part: Sized, whole: Sized) -> str:
    return f"{len(part)} of {len(whole)} ({len(part) / len(whole):.1%})"


def report(project: ProjectFile, corpora: Path, talks: tuple[str, ...], *, differences: bool) -> None:
    for language in LANGUAGES:
        start = process_time()
        couples = list(ours(project, language))
        seconds = process_time() - start
        theirs = {link for link in published(corpora, language) if link[0].talk in talks}
        found = {(source, target) for source, target in couples if source and target and source.talk in talks}
        linked = {source for source, _ in theirs}
        covered = {source for source, _ in found & theirs}
        # The published links were made on another version of the annotations, which has more relations.
        known = {member for couple in couples for member in couple}
        possible = {source for source, target in theirs if source in known and target in known}
        print(
            f"en-{language}: published are {share(found & theirs, found)} of our links.",
            f"They cover {share(covered, linked)} linked English relations,",
            f"and {share(covered, possible)} of those whose link has both relations in the gold.",
            f"Linking six talks took {seconds:.2f} s.",
        )
        if differences:
            for title, links in (("only ours", found - theirs), ("only theirs", theirs - found)):
                for source, target in sorted(links):
                    print(f"  {title}: {source} | {target}")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=[*TALKS, "all"], default="all")
    arguments.add_argument("--differences", action="store_true", help="list the links that only one side has")
    arguments.add_argument("--project", type=Path, help="keep the project here, and use it again")
    options = arguments.parse_args()
    talks = TALKS.get(options.split, TALKS["dev"] + TALKS["test"])
    with TemporaryDirectory() as folder:
        path = options.project or Path(folder) / "linked.discotool"
        if not path.exists():
            build(options.corpora, path)
        with closing(open_project(path)) as project:
            report(project, options.corpora, talks, differences=options.differences)


if __name__ == "__main__":
    main()
