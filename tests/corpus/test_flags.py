import pytest
from helpers import CONTRAST, REASON, RESULT, Script, mark_of, pair_of, parallel_project, shown

from discotool.corpus.pairs.pair import Flag, QueueFilter
from discotool.project.pairs import browsing

ENGLISH, TURKISH = "It rained, so we left.", "Yağmur yağdı, bu yüzden çıktık."


@pytest.mark.parametrize(
    ("tags", "links", "wanted"),
    [
        ({"so": RESULT, "bu yüzden": RESULT}, "yüzden", [("so", "bu yüzden", "agree")]),
        ({"so": RESULT, "bu yüzden": REASON}, "yüzden ,", [("so", "bu yüzden", "agree")]),
        ({"so": RESULT, "yüzden": RESULT}, "bu yüzden", [("so", "yüzden", "span differs")]),
        ({"so": RESULT, "bu yüzden": CONTRAST}, "yüzden", [("so", "bu yüzden", "sense differs")]),
        ({"so": RESULT}, ", bu yüzden", [("so", "bu yüzden", "projected")]),
        ({"so": RESULT}, "yağdı yüzden", [("so", "yağdı…yüzden", "projected")]),
        ({"so": RESULT}, "", [("so", None, "unlinked")]),
        ({"so": RESULT}, ",", [("so", None, "unlinked")]),
        ({"bu yüzden": RESULT}, "yüzden", [("so", "bu yüzden", "target only")]),
        ({"bu yüzden": RESULT}, "", [(None, "bu yüzden", "target only")]),
    ],
)
def test_each_flag_with_its_proposal(tmp_path, tags, links, wanted):
    with parallel_project(tmp_path, ENGLISH, TURKISH, Script(tags, {"so": links})) as db:
        assert shown(pair_of(db)) == wanted
        found = [flag for flag in Flag if browsing.pair_ids(db, QueueFilter(flags=(flag,)))]
        assert found == [wanted[0][2]]


@pytest.mark.parametrize("tags", [{"so": RESULT}, {"so": RESULT, "bu yüzden": REASON}])
def test_both_sides_are_offered_one_sense(tmp_path, tags):
    with parallel_project(tmp_path, ENGLISH, TURKISH, Script(tags, {"so": "bu yüzden"})) as db:
        assert mark_of(pair_of(db), "so").sense == mark_of(pair_of(db), "bu yüzden").sense == RESULT


def test_a_low_score_makes_a_weak_pair(tmp_path):
    with parallel_project(tmp_path, ENGLISH, TURKISH, Script(score=0.5)) as db:
        assert browsing.pair_ids(db, QueueFilter(flags=(Flag.WEAK_PAIR,))) == [1]


def test_a_connective_has_one_counterpart_at_most(tmp_path):
    script = Script({"and": RESULT, "so": RESULT, "yani": RESULT}, {"and": "yani", "so": "yani"})
    with parallel_project(tmp_path, "and so on", "yani işte", script) as db:
        assert shown(pair_of(db)) == [("and", "yani", "span differs"), ("so", None, "unlinked")]
