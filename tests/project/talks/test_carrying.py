"""What a finished relation becomes in the other language. Each script links the words that matter."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from helpers import CONJUNCTION, CONTRAST, REASON, RESULT, Script, pair_of, parallel_project, shown, span_in

from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import span_text
from discotool.project import history
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView

CONCESSION = "Comparison.Concession.Arg2-as-denier"
WHILE = "Temporal.Synchronous"


class Bitext:
    def __init__(self, db):
        self.db = db

    def side(self, number=1):
        return TalkView(self.db, (1, 2)).talk_side(number)

    def relate(self, kind, signal, sense, arg1, arg2, side=0):
        """Stores a relation, and returns its id. “…” parts the pieces of the signal."""
        talk = self.side(side).talk
        pieces = tuple(span_in(talk, piece)[0] for piece in signal.split("…") if piece)
        arguments = (span_in(talk, words) if words else () for words in (arg1, arg2))
        relation = Relation(kind, pieces, (sense,) if sense else (), *arguments)
        item = Item(relation, State.SUGGESTED, "curator")
        return annotating.save(self.db, talk, item, relation, "Add").relation_id

    def accept(self, item):
        side = self.side()
        annotating.save(self.db, side.talk, item, side.shown(item), "Accept")

    def carried(self):
        return [item for item in self.side().items if item.carried]

    def words(self, item):
        side = self.side()
        shown = side.shown(item)
        return tuple(span_text(span, side.talk.text) for span in (shown.signal, shown.arg1, shown.arg2))

    def shown(self):
        return [self.words(item) for item in self.carried()]


@pytest.fixture
def bitext(tmp_path):
    @contextmanager
    def make(source, target, links, tags=None, languages=("zh", "en"), **options):
        script = Script(tags, dict(link.split("=") for link in links.split(",")), **options)
        with parallel_project(tmp_path, source, target, script, languages) as db:
            yield Bitext(db)

    return make


THREE = "下雨 了 。\n路 很 滑 。\n我们 回家 。", "It rained.\nRoads were wet.\nWe went home."
THREE_LINKS = "下雨=rained,路=Roads,滑=wet,我们=We,回家=home"


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("other", "in_english"),
    [
        (("下雨 了", "路 很 滑"), ("", "It rained", "Roads were wet")),
        (("路 很 滑", "我们 回家"), ("", "Roads were wet", "We went home")),
    ],
)
def test_accepting_one_relation_leaves_another_with_the_same_argument(bitext, other, in_english, first):
    with bitext(*THREE, THREE_LINKS) as both:
        both.relate("Implicit", "", RESULT, *other)
        both.relate("Implicit", "", RESULT, "下雨 了", "我们 回家")
        wanted = [in_english, ("", "It rained", "We went home")]
        assert sorted(both.shown()) == sorted(wanted)
        both.accept(next(item for item in both.carried() if both.words(item) == wanted[first]))
        assert both.shown() == [wanted[1 - first]]
        assert not both.carried()[0].tentative
        both.accept(both.carried()[0])
        assert both.shown() == []


def test_a_proposal_names_its_source_and_has_a_confidence(bitext):
    with bitext(*THREE, THREE_LINKS) as both:
        source = both.relate("Implicit", "", RESULT, "下雨 了", "路 很 滑")
        (item,) = both.carried()
        assert item.carried_from == source
        assert 0.5 < item.confidence < 1


LIST = (
    "点 是 人 ， 而 线 是 关系 ， 颜色 是 社区 。",
    "Dots are people, lines are real ties, and colors are groups.",
    "点=Dots,人=people,而=and,线=lines,关系=ties,颜色=colors,社区=groups",
    {"and": CONJUNCTION},
)


@pytest.mark.parametrize("arg2", ["而 线 是 关系", "而 线 是 关系 ， 颜色 是 社区"])
def test_a_connective_gets_the_arguments_that_it_stands_between(bitext, arg2):
    with bitext(*LIST) as both:
        both.relate("Explicit", "而", CONJUNCTION, "点 是 人", arg2)
        second = both.relate("Implicit", "", CONJUNCTION, "线 是 关系", "颜色 是 社区")
        sure = [(item.carried_from, both.words(item)) for item in both.carried() if not item.tentative]
        assert sure == [(second, ("and", "lines are real ties", "colors are groups"))]
        assert all(both.words(item)[2] != "colors are groups" for item in both.carried() if item.tentative)


def test_a_connective_inside_a_sentence_does_not_take_the_relation_before_it(bitext):
    texts = "下雨 了 。\n我们 回家 睡觉 。", "It rained.\nWe left and slept."
    with bitext(*texts, "下雨=rained,我们=We,回家=left,睡觉=slept", {"and": CONJUNCTION}) as both:
        both.relate("Implicit", "", CONJUNCTION, "下雨 了", "我们 回家 睡觉")
        assert both.shown() == [("", "It rained", "We left and slept")]


def test_no_implicit_relation_is_sure_beside_a_connective(bitext):
    texts = "下雨 了 。\n我们 出门 。", "It rained.\nBut we left."
    with bitext(*texts, "下雨=rained,我们=we,出门=left", {"But": CONCESSION}) as both:
        both.relate("Implicit", "", CONJUNCTION, "下雨 了", "我们 出门")
        assert [item.tentative for item in both.carried()] == [True]


@pytest.mark.parametrize(
    "english", ["The old farmers keep many bees.", "The old farmers, sadly, keep many bees."]
)
def test_a_comma_entrel_does_not_part_a_subject_from_its_verb(bitext, english):
    with bitext("那些 老 农民 ， 他们 养 蜜蜂 。", english, "老=old,农民=farmers,养=keep,蜜蜂=bees") as both:
        both.relate("EntRel", "", "", "那些 老 农民", "他们 养 蜜蜂")
        assert both.shown() == []


HANDS = (
    "一方面 ， 城市 很 富 ， 但 房租 很 高 。",
    "On the one hand, the city is rich, but rents are high for most people.",
    "一方面=On the one hand,城市=city,富=rich,但=but,房租=rents,高=high",
)


def test_a_correlative_goes_to_the_connective_of_its_arg2(bitext):
    with bitext(*HANDS, {"On the one hand": CONTRAST, "but": CONCESSION}) as both:
        both.relate("Explicit", "一方面…但", CONCESSION, "城市 很 富", "但 房租 很 高")
        (item,) = both.carried()
        assert (both.words(item)[::2], item.relation.senses) == (
            ("but", "rents are high for most people"),
            (CONCESSION,),
        )


def test_a_correlative_is_the_counterpart_of_the_connective_that_can_have_its_sense(bitext):
    with bitext(*HANDS, {"On the one hand": RESULT, "but": CONCESSION}) as both:
        both.relate("Explicit", "一方面…但", CONCESSION, "城市 很 富", "但 房租 很 高")
        assert ("一方面…但", "but") in [match[:2] for match in shown(pair_of(both.db))]


def test_a_connective_of_another_sense_in_arg1_is_not_the_translation(bitext):
    source, target, links = HANDS
    with bitext(source, target.replace("but ", ""), links, {"On the one hand": RESULT}) as both:
        both.relate("Explicit", "一方面…但", CONCESSION, "城市 很 富", "但 房租 很 高")
        assert not any(item.relation.signal for item in both.carried())


def test_an_argument_ends_at_the_edge_of_a_clause(bitext):
    texts = "下雨 了 。\n我们 回家 ， 很 累 。", "It rained.\nWe went to our very tired old home, and slept."
    with bitext(*texts, "下雨=rained,我们=We,回家=went,很=very,累=slept") as both:
        both.relate("Implicit", "", RESULT, "下雨 了", "我们 回家")
        assert both.shown() == [("", "It rained", "We went to our very tired old home")]


def test_a_carried_argument_keeps_the_connective_that_belongs_inside_it(bitext):
    texts = "当 雨 停 时 ， 我们 出门 。\n路 很 滑 。", "When rain stops, we leave.\nRoads are wet."
    with bitext(*texts, "当=When,雨=rain,停=stops,我们=we,出门=leave,路=Roads", {"When": WHILE}) as both:
        both.relate("Implicit", "", CONJUNCTION, "雨 停 时 ， 我们 出门", "路 很 滑")
        assert both.shown() == [("", "When rain stops, we leave", "Roads are wet")]


def test_a_carried_argument_leaves_out_the_connective_that_its_source_leaves_out(bitext):
    texts = "但是 雨 停 了 。\n路 很 滑 。", "But rain stopped.\nRoads are wet."
    with bitext(*texts, "但是=But,雨=rain,停=stopped,路=Roads", {"But": CONTRAST}) as both:
        both.relate("Implicit", "", CONJUNCTION, "雨 停 了", "路 很 滑")
        assert both.shown() == [("", "rain stopped", "Roads are wet")]


def test_a_rejected_connective_leaves_the_relation_implicit(bitext):
    texts = "下雨 了 。\n所以 我们 回家 。", "It rained.\nWell we left."
    with bitext(*texts, "下雨=rained,所以=Well,我们=we,回家=left") as both:
        both.relate("Explicit", "所以", RESULT, "下雨 了", "所以 我们 回家")
        annotating.remove(both.db, both.side().talk, both.carried()[0])
        items = [item for item in both.side().items if not item.tentative]
        assert [both.words(item) for item in items] == [("", "It rained", "Well we left")]
        assert (items[0].relation.type, items[0].relation.senses) == ("Implicit", (RESULT,))


def test_a_connective_that_is_completed_by_carried_arguments_names_their_source(bitext):
    texts = "下雨 了 。\n路 很 滑 。\n因为 我们 回家 。", "It rained.\nRoads were wet.\nBecause We went home."
    with bitext(*texts, f"{THREE_LINKS},因为=Because") as both:
        source = both.relate("Explicit", "因为", REASON, "下雨 了", "因为 我们 回家")
        both.relate("Explicit", "Because", REASON, "", "", side=1)
        (item,) = both.carried()
        assert (item.accepted, item.carried_from) == (True, source)
        assert both.words(item) == ("Because", "It rained", "We went home")


def test_no_two_items_share_a_key(bitext):
    texts = "下雨 了 。\n然后 我们 又 回家 。", "It rained.\nWe went home."
    with bitext(*texts, THREE_LINKS) as both:
        for signal in ("然后", "又"):
            both.relate("Explicit", signal, CONJUNCTION, "下雨 了", "然后 我们 又 回家")
        (item,) = both.side().items
        both.accept(item if item.carried else both.side().items[0])
        assert [item.accepted for item in both.side().items] == [True]


def test_a_linked_relation_is_not_proposed_again_however_it_was_edited(bitext):
    with bitext(*THREE, THREE_LINKS) as both:
        both.relate("Implicit", "", RESULT, "下雨 了", "路 很 滑")
        (item,) = both.carried()
        talk = both.side().talk
        moved = replace(item.relation, arg2=span_in(talk, "We went home"))
        annotating.save(both.db, talk, item, moved, "Set Arg2")
        assert not any(item.carried for number in (0, 1) for item in both.side(number).items)
        history.undo(both.db)
        assert both.carried() == [item]


def test_a_subordinate_clause_is_arg2_where_the_sense_has_no_direction(bitext):
    texts = "We came and we slept.", "Eve gelip hemen uyuduk."
    links = "came=Eve,and=gelip,slept=uyuduk"
    with bitext(*texts, links, {"gelip": CONJUNCTION}, ("en", "tr")) as both:
        both.relate("Explicit", "and", CONJUNCTION, "We came", "we slept")
        assert both.shown() == [("gelip", "hemen uyuduk", "Eve gelip")]
