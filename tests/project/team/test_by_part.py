"""A ruling takes each part from the version that has it right."""

from dataclasses import replace
from itertools import product

import pytest
from helpers import CONJUNCTION, CONTRAST, RESULT
from team_helpers import AND, BUT, CONCESSION, LEAD, SANG, TEXT, at, change, exported, layers, opened

import discotool
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.relation import IMPLICIT, SENSELESS, SIGNALLED, Relation
from discotool.corpus.team.combining import Combination, Part
from discotool.corpus.team.layers import Case, RelationVersion
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import overlaps
from discotool.project.file.layers import annotations_of
from discotool.project.team import adjudicating

OUTLINE = Outline(TEXT, "en", ())
INSERTIONS = Insertions((), {("so", RESULT): 1, ("but", CONTRAST): 1})
WIDE = replace(BUT, senses=(CONCESSION,), arg1=at("It rained and we stayed in"))


def combination_of(*relations):
    versions = [RelationVersion(relation, f"a{n}", n, str(n)) for n, relation in enumerate(relations)]
    case = Case(versions={version.author: version for version in versions}, differences=(), settled=False)
    return Combination(case=case, outline=OUTLINE, insertions=INSERTIONS), versions


def rule_by_part(path, reason="", **authors):
    with opened(path) as db:
        (document,) = annotations_of(db, [1])
        case = document.cases[-1]
        combination = Combination(case=case, outline=OUTLINE, insertions=INSERTIONS)
        for part, author in authors.items():
            combination = combination.with_part(Part[part], case.versions[author])
        return adjudicating.rule_by_part(db, document, combination, reason)


def gold(path):
    with opened(path) as db:
        (document,) = annotations_of(db, [1])
    versions, disputes = document.gold()
    return sorted((version.relation for version in versions), key=repr), len(disputes)


def test_a_ruling_by_part_is_one_step_and_outlives_merges_and_reaches_feedback(team, ask):
    team(Ada=[AND, BUT], Bo=[AND, WIDE])
    before = layers(LEAD)
    combined = replace(BUT, senses=(CONCESSION,))
    changes = rule_by_part(LEAD, "Minimal spans", SENSE="Bo", ARG1="Ada")
    assert changes.name == "Take parts of Bo's version and Ada's version"
    assert gold(LEAD) == ([AND, combined], 0)
    assert {name: work for name, work in layers(LEAD).items() if name != "gold"} == before
    ask("undo", LEAD)
    assert gold(LEAD) == ([AND], 1)
    ask("redo", LEAD)
    change("Bo", WIDE, senses=(RESULT,))
    ask("merge", LEAD, "Ada", "Bo")
    assert [(fields[8], fields[14]) for fields in exported(LEAD)][1] == (CONCESSION, "14..26")
    for wanted, authors in ((combined, {}), (replace(combined, arg1=WIDE.arg1), {"ARG1": "Bo"})):
        rule_by_part(LEAD, "Minimal spans", **authors)
        ask("feedback", LEAD, f"back{len(authors)}", "--annotator", "Ada")
        ask("merge", "Ada", f"back{len(authors)}")
        with opened("Ada") as db:
            case = annotations_of(db, [1])[0].cases[-1]
        assert (case.gold.relation, case.ruling.reason) == (wanted, "Minimal spans")


def test_arguments_that_overlap_are_not_saved(team):
    team(Ada=[BUT], Bo=[replace(BUT.swapped(), senses=(CONCESSION,))])
    with pytest.raises(discotool.DiscotoolError, match="Arg1 and Arg2 overlap"):
        rule_by_part(LEAD, ARG1="Bo", ARG2="Ada")
    assert gold(LEAD) == ([], 1)


def test_an_inserted_word_goes_with_its_sense_and_an_attribution_with_its_argument():
    so = replace(SANG, inserted=("so",))
    also = replace(SANG, senses=(CONJUNCTION,), inserted=("and",), arg1=at("left"), sup1=at("Nobody"))
    combination, (first, second) = combination_of(so, also)
    combination = combination.with_part(Part.ARG1, first).with_part(Part.SENSE, second)
    assert combination.relation == replace(so, senses=(CONJUNCTION,), inserted=("and",))
    assert combination.with_part(Part.INSERTED, first).relation.inserted == ("so",)
    assert combination.with_part(Part.ARG1, second).relation == also


def test_any_two_choices_give_a_relation_with_just_the_parts_of_its_type():
    combination, versions = combination_of(
        BUT,
        Relation("Implicit", (), (RESULT,), at("we stayed in"), at("but we were glad"), inserted=("so",)),
        Relation("EntRel", (), (), at("It rained and we stayed in"), at("but we were glad")),
        Relation("AltLex", at("but we"), (CONTRAST,), at("stayed in"), at("were glad")),
    )
    choices = [(part, version) for part in Part for version in versions if part.of(version.relation)]
    for steps in product(choices, repeat=2):
        combined = combination
        for part, version in steps:
            combined = combined.with_part(part, version)
        relation = combined.relation
        assert combined.sources[part] == version
        assert not (relation.lacks or combined.fault or overlaps(relation.signal, relation.arg2))
        assert bool(relation.signal) == (relation.type in SIGNALLED)
        assert bool(relation.senses) == (relation.type not in SENSELESS)
        assert bool(relation.inserted) == (relation.type == IMPLICIT)
        if relation.inserted and Part.INSERTED not in combined.chosen:
            assert INSERTIONS.fits(relation.inserted[0], relation.senses[0])
