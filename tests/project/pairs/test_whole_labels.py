"""A saved relation has its type, its sense and a word that fits, and they reach the export."""

from contextlib import closing

import pytest
from helpers import (
    CONTRAST,
    REASON,
    RESULT,
    Script,
    connectives,
    mark_of,
    pair_of,
    parallel_project,
    record,
    table,
    talk_of,
    tok,
    tree,
)

from discotool.corpus.relations.concordance import Query
from discotool.corpus.relations.offers import gap_offers
from discotool.corpus.relations.passages import GapGuess
from discotool.corpus.relations.senses import default_scheme
from discotool.project import history
from discotool.project.file.opening import creating, open_project
from discotool.project.importing import importing
from discotool.project.pairs import curating, suggesting
from discotool.project.search import bulk_editing, searching
from discotool.project.talks import annotating
from discotool.project.talks.insertions import insertions
from discotool.project.talks.talk_views import TalkView

DETAIL = "Expansion.Level-of-detail.Arg{}-as-detail"
GUESS = GapGuess(
    (("Implicit", 0.9),), ((RESULT, 0.5), (REASON, 0.2), (DETAIL.format(1), 0.1)), ("none", "因为")
)


@pytest.fixture
def gap(app, tmp_path, no_network):
    """The window at a Chinese gap, for which the model has a guess. Gives the relations stored."""
    with creating(tmp_path / "p.discotool") as db:
        importing.import_pasted(db, "t", "天很冷，下雨了。我们回家了。", "zh", "train")
        suggesting.suggest(db, Script())
    app.open(db.path).keys("Ctrl+2", "G", "G")
    here = app.view.talk.controller.here
    app.view.answers.add_guesses(here.talk.id, {here.focus.place: GUESS})
    app.view.talk.controller.changed.emit()
    return lambda: [(*item.relation.senses, *item.relation.inserted) for item in here.talk.relations]


@pytest.mark.parametrize("keys", ["{", "Ctrl+Home Q", "V", "Return", "1"])
def test_a_gap_keeps_its_suggested_sense_and_a_word_that_fits(app, gap, keys):
    app.keys(*keys.split())
    assert gap() == [(RESULT, "所以")]


def test_the_inserted_word_follows_the_sense_however_that_is_chosen(app, gap):
    app.keys("2")
    assert gap() == [(REASON, "因为")]
    app.keys("S")
    app.type("contrast")
    app.keys("Return")
    assert gap() == [(CONTRAST, "但是")]
    app.keys("I")
    app.type("ergo")
    app.keys("Return", "1")
    assert gap() == [(RESULT, "ergo")]


def test_typing_ranks_the_models_likelier_variant_first(app, gap):
    app.keys("S")
    app.type("detail")
    app.keys("Return")
    assert gap()[0][0] == DETAIL.format(1)
    assert default_scheme().search("denier")[0].endswith("Concession.Arg2-as-denier")


@pytest.mark.parametrize("language", ["en", "zh", "tr", "pt", "de", "ru"])
def test_the_senses_on_offer_have_words_of_their_own(tmp_path, language):
    with creating(tmp_path / "p.discotool") as db:
        offers = gap_offers(GUESS, insertions(db, language, default_scheme()))
    words = [word for _, _, word in offers]
    assert (words[0] not in ("", "NONE", words[1]), words[1] not in ("", "NONE")) == (True, True)
    assert words.count("NONE") <= 2


def test_a_projected_implicit_relation_has_a_word(tmp_path):
    script = Script({"Because": REASON}, {"left": "Gittik", "rained": "Yağdı"})
    with parallel_project(tmp_path, "We left .\nBecause it rained .", "Gittik .\nYağdı .", script) as db:
        sheet = TalkView(db, (1, 2)).talk_side(0)
        item = next(item for item in sheet.items if item.relation.signal)
        annotating.save(db, sheet.talk, item, item.relation, "Accept")
        (projected,) = (item.relation for item in TalkView(db, (1, 2)).talk_side(1).items)
    assert (projected.type, projected.inserted) == ("Implicit", ("çünkü",))


def test_a_bulk_change_of_sense_replaces_a_word_that_no_longer_fits(ask, write, tmp_path):
    fields = record("Implicit", "", REASON, "0..7", "9..18").split("|")
    write("c/raw/t", "We left. It rained.")
    write("c/ann/t", "|".join([*fields[:7], "because", *fields[8:]]))
    ask("import", "p.discotool", "c", "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        hits = searching.search(db, Query(type="Implicit"))
        bulk_editing.apply(db, bulk_editing.plan(db, hits, bulk_editing.Verb.SENSE, RESULT))
        assert talk_of(db).relations[0].relation.inserted[0] in ("so", "as a result", "thus", "therefore")


@pytest.mark.parametrize("dialect", [2021, 2025])
def test_types_senses_and_ties_go_out_in_the_conllu_and_come_back(ask, tmp_path, dialect):
    script = Script({"so": RESULT, "either": CONTRAST})
    with parallel_project(tmp_path, "It rained so we either left or hid : late", "x", script) as db:
        curating.toggle_piece(db, pair_of(db), mark_of(pair_of(db), "either"), (28, 30))
        curating.accept(db, pair_of(db), [mark_of(pair_of(db), ":")])
        curating.accept_pair(db, pair_of(db))
    tokens, conllu, _ = ask("export", db.path, "out", "--lang", "en", "--dialect", dialect)["files"]
    assert ask("score", tokens, conllu)["f_score"] == 1
    assert connectives(tmp_path / conllu) == ["so", "either", "or", ":"]
    (tmp_path / "again").mkdir()
    ask("import", "again/p.discotool", "out", "--lang", "en")
    first, second = (ask("stats", name) for name in (db.path, "again/p.discotool"))
    assert (second["types"], second["senses"]) == ({"Explicit": 2, "AltLex": 1}, first["senses"])
    ask("export", "again/p.discotool", "second", "--dialect", dialect)
    assert tree(tmp_path / "second") == tree(tmp_path / "out")


def test_a_whole_relation_in_both_files_comes_back_once_with_its_own_connective(ask, write, tmp_path):
    write("c/raw/t", "I ran but then I fell so I sat")
    both = (
        record("Explicit", "6..9", CONTRAST, "0..5", "10..30"),
        record("Explicit", "22..24", RESULT, "15..21", "25..30"),
    )
    write(
        "c/ann/t",
        "\n".join(
            [*both, record("Explicit", "10..14", "Temporal.Asynchronous.Precedence", "0..5", "15..21")]
        ),
    )
    ask("import", "p.discotool", "c", "--lang", "en")
    ask("export", "p.discotool", "out")
    assert ask("import", "q.discotool", "out", "--lang", "en")["relations"] == 3
    with closing(open_project(tmp_path / "q.discotool")) as db:
        assert [mark_of(pair_of(db), word).sense for word in ("but", "so")] == [CONTRAST, RESULT]
        assert not any(item.relation.lacks for item in talk_of(db).relations)


def test_an_imported_file_gets_labels_only_while_it_is_edited(ask, write, tmp_path):
    write("in/a.conllu", tok("It rained *so we left"))
    header = "doc\tunit1_toks\tunit2_toks\tdir\trel_type\torig_label"
    write("in/a.rels", f"{header}\nd\t1-2\t3-5\t1<2\texplicit\t{RESULT.lower()}\n")
    ask("import", "p.discotool", "in", "--lang", "en")

    def exported():
        _, conllu, rels = ask("export", "p.discotool", "out", "--overwrite")["files"]
        assert len(table(tmp_path / rels)) == 1
        return (tmp_path / conllu).read_text(encoding="utf-8")

    first = exported()
    assert "ConnSense" not in first
    with closing(open_project(tmp_path / "p.discotool")) as db:
        curating.set_sense(db, pair_of(db), [mark_of(pair_of(db), "so")], CONTRAST)
        assert f"Conn=B-conn|ConnType=Explicit|ConnSense={CONTRAST}" in exported()
        history.undo(db)
    assert exported() == first


def test_an_unknown_type_in_a_conllu_names_its_line(run, write):
    path = write("a.conllu", tok("*So we left").replace("B-conn", "B-conn|ConnType=Implicit"))
    assert (
        "a.conllu, line 2: “Implicit” is not one of" in run("import", "p.discotool", path, "--lang", "en").err
    )
