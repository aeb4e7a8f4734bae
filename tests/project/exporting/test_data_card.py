"""The data card says of a release only what is true of it."""

import re
from pathlib import Path

import pytest
from helpers import CONTRAST, RESULT, Script, all_pairs, mark_of, pair_of, parallel_project, query, record
from team_helpers import AND, BUT, SANG, TEXT, annotate, opened

from discotool.corpus.figures import TOO_FEW
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.recipes import Recipe
from discotool.project.exporting import ExportRequest, export
from discotool.project.pairs import auditing, browsing, building, curating, goals
from discotool.project.pairs.grouping import GroupedReview

SCRIPT = Script({"so": RESULT, "yani": RESULT, "but": CONTRAST}, {"so": "yani"}, near=False)


@pytest.fixture
def db(tmp_path):
    """Thirty pairs whose connectives agree, then ten with an English connective alone."""
    english = [f"{n} fell {'so' if n < 30 else 'but'} left" for n in range(40)]
    turkish = [f"{n} düştü {'yani' if n < 30 else 'de'} gitti" for n in range(40)]
    with parallel_project(tmp_path, "\n".join(english), "\n".join(turkish), SCRIPT, force=True) as project:
        yield project


def card(db, subset, language="en", **options):
    folder = db.path.parent / "out"
    request = ExportRequest(
        output=folder, format="release", subset=subset, language=language, overwrite=True, **options
    )
    export(db, request)
    return (folder / "README.md").read_text(encoding="utf-8")


def cells(text, first):
    """Returns the rest of the table row that begins with `first`."""
    (line,) = (line for line in text.splitlines() if re.match(rf"\| *{first}", line))
    return [cell.strip() for cell in line.strip("|").split("|")[1:]]


def audit(db, subset, size, checked=None):
    for id_ in browsing.pair_ids(db, auditing.draw(db, subset, "en", size).to_review)[:checked]:
        curating.accept_pair(db, pair_of(db, id_))


def accept_group(db, word, size=None):
    review = GroupedReview(db)
    group = next(group for group, _ in review.groups() if group.texts[0] == word)
    review.decide(group, review.members(group)[:size])


def test_an_audit_appears_only_in_a_release_of_the_sentences_that_it_was_drawn_from(db):
    audit(db, "ag", 22)
    assert "Precision" not in card(db, "suggested")
    assert "Precision" not in card(db, "curated")
    assert re.search(r"Precision 100.0 \(.*\) on 22 connectives", card(db, "ag"))


def test_an_audit_does_not_vouch_for_sentences_that_joined_later(db):
    accept_group(db, "so", 22)
    audit(db, "curated", 21)
    assert "Precision 100.0" in card(db, "curated")
    for pair in all_pairs(db)[30:]:
        curating.accept_pair(db, pair)
    assert "Precision" not in card(db, "curated")


def test_an_audit_is_left_out_while_unfinished_and_once_the_labels_have_changed(db):
    audit(db, "suggested", 25, checked=24)
    assert "Precision" not in card(db, "suggested")
    audit(db, "suggested", 21)
    assert "Precision 100.0" in card(db, "suggested")
    accept_group(db, "so")
    assert "Precision" not in card(db, "suggested")


def check(db, count):
    for _ in range(count):
        curating.accept_pair(db, pair_of(db, goals.standing(db).to_check[0]))


def test_five_checks_give_the_card_no_figure(db):
    goals.set_goal(db, Goal("en", 0.95))
    check(db, 5)
    text = card(db, "suggested")
    assert TOO_FEW in text and "F1 100" not in text


def test_the_estimate_of_a_list_is_not_that_of_another_build_of_its_name(db):
    building.send_to_queue(db, building.build(db, SCRIPT, "ag", "en", Recipe()))
    goals.set_goal(db, Goal("en", 0.95, "AG en"))
    check(db, 18)
    assert "F1 100.0" in card(db, "ag")
    assert "F1 100.0" not in card(db, "ag", recipe=Recipe(threshold=1))


def test_the_card_counts_what_lacks_arguments_and_who_looked_for_what(db):
    curating.accept_pair(db, pair_of(db, 40))
    accept_group(db, "so")
    text = card(db, "curated")
    assert "None of the 31 relations has both arguments" in text
    assert "connectives and AltLex in 1." in text
    assert cells(text, "en") == ["train", "1", "31", "0", "1", "30", "9"]


def test_the_card_counts_each_origin_in_the_release_alone(db):
    for number in (1, 2):
        curating.accept_pair(db, pair_of(db, number))
    curating.discard_pair(db, pair_of(db, 2))
    rejected = mark_of(pair_of(db, 40), "but")
    curating.reject(db, pair_of(db, 40), [rejected])
    query(db.path, "UPDATE suggestions SET origin = 'en v7' WHERE id = ?", rejected.suggestion_id)
    text = card(db, "suggested")
    assert cells(text, "The model “starter labse”") == ["1", "37"]
    assert "en v7" not in text


def test_the_card_of_a_build_is_prose_and_lists_only_the_senses_in_use(db):
    text = card(db, "ag")
    assert "{" not in text
    assert re.findall(r"^\| *((?:Temporal|Contingency|Comparison|Expansion)\S*)", text, re.MULTILINE) == [
        RESULT
    ]


def test_agreement_says_how_many_sentences_were_compared(ask, write):
    ask("import", "p", write("talk.txt", TEXT), "--lang", "en", "--annotator", "Lead")
    ask("handout", "p", "Ada", "--annotator", "Ada")
    annotate("p", AND, BUT, SANG)
    annotate("Ada", AND, BUT, done=False)
    ask("merge", "p", "Ada")
    with opened("p") as project:
        text = card(project, "curated")
    assert "on 1 sentence" in text
    assert TOO_FEW in cells(text, "Sense, level 3") and "1.000" not in text


def test_the_page_does_not_print_that_no_word_fits_as_a_word(ask, write):
    fields = record("Implicit", "", RESULT, "0..9", "11..18").split("|")
    fields[7] = "NONE"
    write("c/ann/t", "|".join(fields))
    ask("import", "p", write("c/raw/t", "It rained. We left.").parents[1], "--lang", "en")
    assert ask("export", "p", "p.html", "--format", "html")["relations"] == 1
    assert "NONE" not in Path("p.html").read_text(encoding="utf-8")
