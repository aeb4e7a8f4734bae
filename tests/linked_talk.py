"""A short talk with a word-for-word translation, for the tests of counterparts."""

from contextlib import contextmanager

from helpers import CONJUNCTION, CONTRAST, REASON, RESULT, Script, parallel_project

from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.spans import span_text
from discotool.project.talks import annotating
from discotool.project.talks.counterparts import TalkCounterparts
from discotool.project.talks.talk_views import TalkView
from discotool.store.talks.counterparts import load_couples

TEXTS = (
    "Rain fell, so we stayed.\nAl sang and Bo slept.\nNight came.\nStars shone.",
    "Yağmur yağdı, biz kaldık.\nAli söyledi ama Can uyudu.\nGece geldi.\nYıldızlar parladı.",
)
# The aligner misses the link between “and” and “ama”.
WORDS = (
    "Rain Yağmur fell yağdı we biz stayed kaldık Al Ali sang söyledi Bo Can slept uyudu "
    "Night Gece came geldi Stars Yıldızlar shone parladı"
)
SCRIPT = Script(links=dict(zip(WORDS.split()[::2], WORDS.split()[1::2], strict=True)), near=False)


def relation(side, kind, signal, sense, arg1, arg2):
    def at(words):
        start = TEXTS[side].index(words)
        return ((start, start + len(words)),) if words else ()

    return Relation(kind, at(signal), (sense,) if sense else (), at(arg1), at(arg2))


SO = relation(0, "Explicit", "so", RESULT, "Rain fell", "we stayed")
AND = relation(0, "Explicit", "and", CONJUNCTION, "Al sang", "Bo slept")
NIGHT = relation(0, "Implicit", "", CONJUNCTION, "Al sang and Bo slept", "Night came")
STARS = relation(0, "Implicit", "", RESULT, "Night came", "Stars shone")
BIZ = relation(1, "Implicit", "", RESULT, "Yağmur yağdı", "biz kaldık")
AMA = relation(1, "Explicit", "ama", CONTRAST, "Ali söyledi", "Can uyudu")
GECE = relation(1, "EntRel", "", None, "Ali söyledi ama Can uyudu", "Gece geldi")
# Its arguments are swapped.
YILDIZ = relation(1, "Implicit", "", REASON, "Yıldızlar parladı", "Gece geldi")
ENGLISH, TURKISH = (SO, AND, NIGHT, STARS), (BIZ, AMA, GECE, YILDIZ)


@contextmanager
def linked_project(folder, english=ENGLISH, turkish=TURKISH):
    with parallel_project(folder, *TEXTS, SCRIPT) as db:
        annotate_both(db, english, turkish)
        yield db


def annotate_both(db, english=ENGLISH, turkish=TURKISH):
    for side, relations in enumerate((english, turkish)):
        talk = TalkView(db, [side + 1]).talk_side(0).talk
        for new in relations:
            annotating.save(db, talk, Item(new, State.SUGGESTED, "curator"), new, "Add")


def review_both(db):
    for id_ in (1, 2):
        talk = TalkView(db, [id_]).talk_side(0).talk
        annotating.mark_reviewed(db, talk, len(talk.text) - 1)


def item_of(view, side, wanted):
    return next(item for item in view.talk_side(side).talk.relations if item.place == wanted.place)


def link(db, english, turkish):
    """Confirms a link as Talk does. Either may be None."""
    side = 0 if english else 1
    here, there = (english, turkish) if english else (turkish, None)
    view = TalkView(db, (1, 2))
    counterparts = TalkCounterparts(db, view)
    members = (couple.members[1 - side] for couple in counterparts.couples)
    member = there and next(member for member in members if member and member.relation.place == there.place)
    return counterparts.confirm(side, item_of(view, side, here), member)


def links(db, only=None):
    """Each couple of the gold as the first words of its two relations, with “!” if it is confirmed."""
    view = TalkView(db, (1, 2))
    with db.store.read() as connection:
        couples = load_couples(connection, (1, 2), GoldPolicy(only=only))
    return named(couples, view)


def named(couples, view):
    def name(side, member):
        if member is None:
            return "-"
        return span_text((member.relation.anchor,), view.outlines[side].text).split()[0]

    return {
        " ".join(map(name, (0, 1), couple.members)) + ("!" if couple.confirmed else "") for couple in couples
    }
