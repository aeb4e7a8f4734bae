"""Hand-outs and merges work in batches and skip what cannot have changed. None of that may show."""

import shutil
from dataclasses import replace

import pytest
from helpers import CONTRAST, RESULT, query, record
from team_helpers import AND, BUT, LEAD, TEXT, annotate, at, correct, layers, opened, undo

from discotool.corpus.team.agreement import Comparison
from discotool.corpus.team.matching import core
from discotool.project.file import annotators

DOCUMENTS = 105
LINES = 5


@pytest.fixture
def corpus(ask, write):
    """Has more documents and relations than fit into any one batch."""
    for number in range(DOCUMENTS):
        lines = (f"Song {number:03} verse {line} ended so we left.\n" for line in range(LINES))
        write(f"corpus/raw/t{number}.txt", "".join(lines))
        records = (record("Explicit", f"{35 * line + 23}..{35 * line + 25}", RESULT) for line in range(LINES))
        write(f"corpus/ann/t{number}.txt", "\n".join(records))
    ask("import", LEAD, "corpus", "--lang", "en", "--annotator", "Lead")


def test_a_checker_gets_every_sentence_and_relation_of_a_large_project_once(corpus, ask):
    assert ask("handout", LEAD, "Cy", "--annotator", "Cy", "--check")["to_check"] == DOCUMENTS * LINES
    for sql in ("SELECT * FROM sentences", "SELECT id, document_id, signal, senses, extras FROM relations"):
        assert query("Cy", sql) == query(LEAD, sql)
    uuids = {uuid for path in ("Cy", LEAD) for (uuid,) in query(path, "SELECT uuid FROM relations")}
    assert len(uuids) == 2 * DOCUMENTS * LINES
    rows = ask("progress", LEAD)["rows"]
    assert [(row["id"], row["sentences"]) for row in rows] == [(n + 1, LINES) for n in range(DOCUMENTS)]


def accepted_in_queue(path):
    return len(query(path, "SELECT * FROM marks WHERE relation_id IS NOT NULL"))


def work_as(name):
    with opened(LEAD) as db:
        annotators.work_as(db, name)


@pytest.mark.parametrize(("layer", "shown"), [("Lead", 0), ("Ada", 2), ("gold", 2)])
def test_the_queue_shows_merged_work_in_the_layers_that_have_it(team, ask, layer, shown):
    team(Ada=[AND])
    annotate("Ada", BUT, done=False)
    work_as(layer)
    assert ask("merge", LEAD, "Ada")["documents"] == 1
    assert accepted_in_queue(LEAD) == shown


def test_undoing_a_merge_in_its_annotators_layer_renews_their_queue(team):
    team(Ada=[AND, BUT])
    work_as("Ada")
    assert accepted_in_queue(LEAD) == 2
    undo(LEAD)
    assert accepted_in_queue(LEAD) == 0


def test_a_correction_is_not_lost_to_the_leads_queue_beside_another_layers_work(team, ask):
    annotate(LEAD, AND, done=False)
    ask("handout", LEAD, "Ada", "--annotator", "Ada")
    annotate("Ada", BUT, done=False)
    correct("Ada", "and", "so")
    ask("merge", LEAD, "Ada")
    assert query(LEAD, "SELECT text FROM marks WHERE relation_id IS NOT NULL") == [("so",)]


def test_a_redo_restores_a_merged_relation_within_words_that_the_merge_brought(team, ask):
    ask("handout", LEAD, "Ada", "--annotator", "Ada")
    correct("Ada", "but", "and yet still")
    start = TEXT.index("but") + len("and ")
    yet = replace(BUT, signal=((start, start + 3),), senses=(CONTRAST,), arg2=at("we stayed in"), arg1=())
    annotate("Ada", yet, done=False)
    ask("merge", LEAD, "Ada")
    shutil.copy(LEAD, "merged")
    undo(LEAD)
    assert layers(LEAD) == {}
    undo(LEAD, redo=True)
    assert layers(LEAD) == layers("merged") and layers(LEAD)["Ada"][0] == [yet]


@pytest.mark.parametrize(
    ("counts", "kappa"),
    [
        ({"aa": 20, "ab": 5, "ba": 10, "bb": 15}, 0.4),
        ({"aa": 3, "ac": 1}, 0),
        ({"ab": 2, "ba": 2}, -1),
        ({"aa": 4}, 1),
    ],
)
def test_kappa_is_the_agreement_beyond_chance(counts, kappa):
    comparison = Comparison(("Ada", "Bo"))
    comparison.confusion["type"] = {tuple(labels): [(1, 1, 2)] * count for labels, count in counts.items()}
    assert comparison.values["type"]["kappa"] == pytest.approx(kappa)


def test_a_spans_core_has_no_punctuation_at_its_edges_or_between_its_pieces():
    text = "“Yes, we left”, he said."
    assert core(((0, 5), (6, 15)), text) == ((1, 13),)
    assert core(((0, 5), (13, 15), (16, 99)), text) == ((1, 4), (16, 23))
    assert core(((13, 15),), text) == ((13, 15),)
