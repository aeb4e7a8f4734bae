"""A short talk with its relations, for the tests of team work."""

from contextlib import closing, contextmanager
from pathlib import Path

from helpers import (
    CONJUNCTION,
    CONTRAST,
    RESULT,
    annotated_talk,
    talk_of,
)

from discotool.corpus.relations.relation import Relation
from discotool.project.file.opening import open_project
from discotool.project.talks import annotating
from discotool.project.team.works import whole_work

TEXT = "It rained and we stayed in, but we were glad even though it was cold. Nobody left. We sang."
CONCESSION = "Comparison.Concession.Arg1-as-denier"


def at(words):
    return ((TEXT.index(words), TEXT.index(words) + len(words)),)


AND = Relation("Explicit", at("and"), (CONJUNCTION,), at("It rained"), at("we stayed in"))
BUT = Relation("Explicit", at("but"), (CONTRAST,), at("we stayed in"), at("we were glad"))
THOUGH = Relation("Explicit", at("even though"), (CONCESSION,), at("we were glad"), at("it was cold"))
SANG = Relation("Implicit", (), (RESULT,), at("Nobody left"), at("We sang"))


@contextmanager
def opened(path):
    with closing(open_project(Path(path))) as db:
        yield db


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
            for work in whole_work(db, [1])
            for name, layer in work.layers.items()
        }


def senses_in(folder):
    lines = next(Path(folder).glob("ann/**/*.txt")).read_text(encoding="utf-8").splitlines()
    return [line.split("|")[8] for line in lines]
