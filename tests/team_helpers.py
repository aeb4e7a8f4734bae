"""A short talk with its relations, for the tests of team work."""

from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import (
    CONJUNCTION,
    CONTRAST,
    RESULT,
    annotated_talk,
    record,
    span_in,
    talk_of,
)

import discotool
from discotool.corpus.relations.relation import Relation
from discotool.project import history
from discotool.project.file.layers import annotations_of
from discotool.project.file.opening import open_project
from discotool.project.talks import annotating, recutting
from discotool.project.team import adjudicating

LEAD = "lead.discotool"
TEXT = "It rained and we stayed in, but we were glad even though it was cold. Nobody left. We sang."
CONCESSION = "Comparison.Concession.Arg1-as-denier"


def at(words):
    return ((TEXT.index(words), TEXT.index(words) + len(words)),)


AND = Relation("Explicit", at("and"), (CONJUNCTION,), at("It rained"), at("we stayed in"))
BUT = Relation("Explicit", at("but"), (CONTRAST,), at("we stayed in"), at("we were glad"))
DENIED = replace(BUT, senses=(CONCESSION,))
THOUGH = Relation("Explicit", at("even though"), (CONCESSION,), at("we were glad"), at("it was cold"))
SANG = Relation("Implicit", (), (RESULT,), at("Nobody left"), at("We sang"))


@contextmanager
def opened(path):
    with closing(open_project(Path(path))) as db:
        yield db


def handed_out(folder):
    """Makes the lead's project of the talk in `folder`, with a hand-out each for Ada and Bo."""
    lead, ada, bo, text = (Path(folder, name) for name in ("lead", "Ada", "Bo", "talk.txt"))
    text.write_text(TEXT, encoding="utf-8")
    with discotool.Project(lead, create=True) as project:
        project.import_files(text, lang="en")
        for path in (ada, bo):
            project.hand_out(path, annotator=path.name)
    return lead, ada, bo


def annotate(path, *relations, done=True):
    with opened(path) as db:
        for relation in relations:
            annotated_talk(db, relation)
        if done:
            annotating.mark_reviewed(db, talk_of(db), len(TEXT) - 1)


def layers(path):
    """Everybody's relations and reviews."""
    with opened(path) as db:
        return {
            name: (sorted(layer.relations, key=repr), layer.reviews, layer.refused)
            for work in annotations_of(db, [1])
            for name, layer in work.layers.items()
        }


def item_at(talk, relation):
    return next(item for item in (*talk.relations, *talk.disputes) if item.place == relation.place)


def change(path, relation, **fields):
    """Edits the relation that stands where `relation` does. Without fields, deletes it."""
    with opened(path) as db:
        talk = talk_of(db)
        item = item_at(talk, relation)
        if fields:
            annotating.save(db, talk, item, replace(item.relation, **fields), "Edit")
        else:
            annotating.remove(db, talk, item)
        return history.next_step(db).name


def correct(path, old, new):
    with opened(path) as db:
        talk = talk_of(db)
        recutting.correct(db, talk, span_in(talk, old)[0], new)


def rule(path, relation, name, reason=""):
    """Takes that annotator's version, or with None rules the relation out."""
    with opened(path) as db:
        (work,) = annotations_of(db, [1])
        case = next(case for case in work.cases if case.fullest.relation.place == relation.place)
        adjudicating.rule(db, work, case, name and case.versions[name], reason)


def exported(path, **options):
    """The PDTB records of the gold, in the order of the text."""
    with TemporaryDirectory() as folder, discotool.Project(path) as project:
        project.export(folder, format="pdtb", **options)
        lines = next(Path(folder).glob("ann/**/*.txt")).read_text(encoding="utf-8").splitlines()
    return [line.split("|") for line in lines]


def gold_senses(path, **options):
    return [fields[8] for fields in exported(path, **options)]


def folder_with(write, name, senses):
    text = "".join(f"Line {number:02} so it goes.\n" for number in range(len(senses)))
    write(f"{name}/raw/t.txt", text)
    lines = (
        record("Explicit", f"{20 * n + 8}..{20 * n + 10}", sense) for n, sense in enumerate(senses) if sense
    )
    return write(f"{name}/ann/t.txt", "\n".join(lines)).parents[1]


def senses_in(folder):
    lines = next(Path(folder).glob("ann/**/*.txt")).read_text(encoding="utf-8").splitlines()
    return [line.split("|")[8] for line in lines]


def undo(path, times=1, *, redo=False):
    with opened(path) as db:
        for _ in range(times):
            assert history.undo(db, redo=redo)


def text_of(path):
    with opened(path) as db:
        return talk_of(db).text
