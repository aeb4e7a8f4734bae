"""An export can give connectives the model's arguments, which stay the model's wherever they go."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from guessing_helpers import Guesses
from helpers import (
    CONTRAST,
    REASON,
    RESULT,
    WHAT,
    WHO,
    annotated_talk,
    parallel_project,
    query,
    record,
    span_in,
    table,
    talk_of,
    tree,
)
from openpyxl import load_workbook

from discotool.corpus.errors import Cancelled, DiscotoolError, Remedy
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.text.spans import span_text
from discotool.project import exporting
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import suggesting
from discotool.project.pairs.answers import Answers
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView
from discotool.store.edits.annotations import Edit

TAGS = {"so": RESULT, "but": CONTRAST, "So": RESULT}
# Each sentence with its status, and the connective that a person accepted in it.
PLAN = (
    ("Anna sang so we left early.", Status.REVIEWED, "so"),
    ("Clara cooked so we ate well.", Status.BULK_ACCEPTED, "so"),
    ("Emil ran so we hid there but he fell down.", Status.UNSEEN, "but"),
    ("Gao swam since it was hot.", Status.REVIEWED, ""),
)
GUESSED = [("sang", "we left"), ("cooked", "we ate"), ("ran", "we hid"), ("there", "he fell")]
# An export's format, and the files of it to import.
WAYS = {
    "conllu": ("disrpt", ["."]),
    "tok": ("disrpt", ["eng.pdtb.p_train.tok", "eng.pdtb.p_train.rels"]),
    "pdtb": ("pdtb", ["."]),
    "released conllu": ("release", ["disrpt"]),
    "released pdtb": ("release", ["pdtb/en"]),
}


def set_status(db, sentence, status):
    place = 1, *span_in(talk_of(db), sentence)[0]
    with db.store.write() as connection:
        edit = Edit(connection, db.store.annotator)
        edit.set_status(place, status, Covers.ALTLEX)
        edit.record("Review", [place])


@pytest.fixture(scope="module")
def curated(tmp_path_factory):
    """Three accepted connectives and a suggested one without arguments, and one whole relation."""
    text = tmp_path_factory.mktemp("curated") / "talk.txt"
    text.write_text("\n".join(sentence for sentence, _, _ in PLAN), encoding="utf-8")
    with creating(text.with_name("p.discotool")) as db:
        import_paths(db, ImportRequest(paths=[text], languages=["en"]))
        suggesting.suggest(db, Guesses(TAGS))
        talk = talk_of(db)
        signal, arg1, arg2 = (span_in(talk, words) for words in ("since", "Gao swam", "it was hot"))
        annotated_talk(db, Relation("Explicit", signal, (REASON,), arg1, arg2))
        for sentence, status, word in PLAN:
            if word:
                at = talk.text.index(sentence) + sentence.index(f" {word} ") + 1
                annotated_talk(db, Relation("Explicit", ((at, at + len(word)),), (TAGS[word],)))
            set_status(db, sentence, status)
    return db.path


@pytest.fixture
def db(curated, tmp_path):
    with closing(open_project(Path(shutil.copy(curated, tmp_path)))) as db:
        yield db


def export(db, name, format, runner=None, **options):
    options = {"subset": "suggested", "guess_arguments": True} | options
    request = ExportRequest(output=db.path.with_name(name), format=format, **options)
    return exporting.export(db, request, runner=runner or Guesses())


def imported(path, *inputs, **options):
    with creating(path) as db:
        return import_paths(db, ImportRequest(paths=inputs, languages=["en"], **options))


def whose(db):
    """For each connective, whether a person accepted it, and the Arg1 that is stored and that is proposed."""
    side = TalkView(db, [1]).talk_side(0)
    text = side.talk.text
    return [
        (
            item.accepted,
            span_text(item.relation.arg1, text) if item.accepted else "",
            span_text(side.shown(item).arg1, text),
        )
        for item in side.items
        if item.relation.signal
    ]


def test_a_suggested_corpus_gets_a_rels_file_and_the_project_stays_as_it_was(db, tmp_path):
    tables = "relations", "suggestions", "reviews", "steps", "pairs"
    before = [query(db.path, f"SELECT * FROM {name}") for name in tables]
    report = export(db, "out", "disrpt")
    rows = table(tmp_path / "out/eng.pdtb.p_train.rels")
    assert [row["unit1_txt"] for row in rows] == [*(arg1 for arg1, _ in GUESSED), "Gao swam"]
    assert [report.figures[key] for key in ("relations", "guessed_arguments", "without_arguments")] == [
        5,
        4,
        0,
    ]
    assert "The model guessed the arguments of 4 relations." in report.summary
    assert [query(db.path, f"SELECT * FROM {name}") for name in tables] == before


@pytest.mark.parametrize("format", ["disrpt", "pdtb", "xlsx", "jsonl", "html", "release"])
def test_every_format_counts_what_is_guessed_and_else_offers_it(db, format):
    runner = Guesses()
    # The JSON lines keep suggestions apart from relations.
    lacking = 3 if format == "jsonl" else 4
    plain = export(db, f"a.{format}", format, runner, guess_arguments=False)
    assert (plain.figures["guessed_arguments"], plain.figures["without_arguments"], runner.asked) == (
        0,
        lacking,
        0,
    )
    offers = [note for note in plain.warnings if Remedy.GUESS_ARGUMENTS in getattr(note, "remedies", ())]
    assert len(offers) == 1 and f"{lacking} relations" in offers[0]
    guessed = export(db, f"b.{format}", format, runner)
    assert (guessed.figures["guessed_arguments"], guessed.figures["without_arguments"]) == (4, 0)
    # A release also tries the model on the one whole relation.
    assert runner.asked == 4 + (format == "release")


@pytest.mark.parametrize("language", ["en", "tr"])
def test_the_guess_is_the_one_that_talk_shows(tmp_path, write, language):
    text = write(
        "talk.txt", "Anna sang so we left but Bo slept well. So we ran far. It rained but so it goes."
    )
    runner = Guesses(TAGS, reach=3)
    with creating(tmp_path / "p.discotool") as db:
        import_paths(db, ImportRequest(paths=[text], languages=[language], force=True))
        suggesting.suggest(db, runner)
        talk = talk_of(db)
        annotated_talk(db, Relation("Explicit", span_in(talk, "so"), (RESULT,), span_in(talk, "Anna")))
        annotated_talk(db, Relation("Explicit", span_in(talk, "So")))
        answers = Answers()
        asked = TalkView(db, [1]).unlearned(0, 0)
        guesses = suggesting.relate(db, runner, talk.outline, asked)
        answers.add_learned(1, {r.place: guess for r, guess in zip(asked, guesses, strict=True)})
        side = TalkView(db, [1], answers).talk_side(0)
        shown = [side.shown(item) for item in side.items if item.relation.signal]
        export(db, "p.xlsx", "xlsx", runner)
    rows = [row[9:11] for row in load_workbook(tmp_path / "p.xlsx").active.values][1:]
    assert rows == [(span_text(r.arg1, talk.text), span_text(r.arg2, talk.text)) for r in shown]
    assert len(rows) == 5 and rows[0] == ("Anna", "we left")


@pytest.mark.parametrize("way", WAYS)
def test_the_arguments_come_back_as_proposals_and_the_connective_as_the_persons(db, tmp_path, way):
    format, parts = WAYS[way]
    export(db, "out", format)
    imported(tmp_path / "q.discotool", *(tmp_path / "out" / part for part in parts))
    with closing(open_project(tmp_path / "q.discotool")) as again:
        assert whose(again) == [
            (True, "", "sang"),
            (True, "", "cooked"),
            (False, "", "ran"),
            (True, "", "there"),
            (True, "Gao swam", "Gao swam"),
        ]
        assert [review.status for review in talk_of(again).sentence_reviews] == [row[1] for row in PLAN]
        assert [item.relation.senses for item in talk_of(again).relations][:2] == [(RESULT,), (RESULT,)]
        plain = export(again, "plain", format, subset="curated", guess_arguments=False)
        assert plain.figures["guessed_arguments"] == 0
        assert not any(b"Guessed" in data or b"-ARGS" in data for data in tree(tmp_path / "plain").values())
        imported(tmp_path / "r.discotool", tmp_path / "plain" / ("." if format != "release" else parts[0]))
    assert query(tmp_path / "r.discotool", "SELECT senses, arg1 FROM relations ORDER BY start")[0] == (
        json.dumps([RESULT]),
        "",
    )


@pytest.mark.parametrize("format", ["disrpt", "pdtb"])
def test_the_export_adds_no_relation_to_its_own_project_and_none_twice_as_suggestions(db, tmp_path, format):
    export(db, "out", format)
    for _ in range(2):
        import_paths(db, ImportRequest(paths=[tmp_path / "out"], languages=["en"]))
    assert [row[1:] for row in whose(db)] == [*(("", arg1) for arg1, _ in GUESSED), ("Gao swam", "Gao swam")]
    assert query(db.path, "SELECT count(*) FROM suggestions WHERE origin = 'import'") == [(4,)]
    report = imported(tmp_path / "q.discotool", tmp_path / "out", as_suggestions=True)
    assert (report.figures["relations"], report.figures["suggestions"]) == (0, 5)


@pytest.mark.parametrize("format", ["disrpt", "pdtb"])
def test_arguments_that_a_person_accepts_after_the_import_lose_their_mark(db, tmp_path, format):
    export(db, "out", format)
    imported(tmp_path / "q.discotool", tmp_path / "out")
    with closing(open_project(tmp_path / "q.discotool")) as again:
        side = TalkView(again, [1]).talk_side(0)
        first = side.talk.relations[0]
        annotating.save(again, side.talk, first, side.shown(first), "Accept")
        # The model that is in use would guess otherwise, but Talk shows the file's arguments first.
        assert export(again, "next", format, Guesses(reach=2)).figures["guessed_arguments"] == 2
    imported(tmp_path / "r.discotool", tmp_path / "next")
    with closing(open_project(tmp_path / "r.discotool")) as last:
        assert whose(last)[:2] == [(True, "sang", "sang"), (True, "", "cooked")]


def test_in_the_annotator_only_a_change_to_the_arguments_makes_them_a_persons(db, tmp_path, ask):
    export(db, "out", "pdtb")
    path = tmp_path / "out/ann/train/talk.txt"
    lines = [line.split("|") for line in path.read_text(encoding="utf-8").splitlines()]
    assert [fields[32].rstrip("0123456789abcdef") for fields in lines] == [
        "MODEL-ARGS-",
        "BULK-ACCEPTED,MODEL-ARGS-",
        "MODEL-",
        "MODEL-ARGS-",
        "DEFAULT",
    ]
    lines[0][14] = "0..9"
    lines[1][8] = REASON
    path.write_text("\n".join(map("|".join, lines)), encoding="utf-8")
    imported(tmp_path / "q.discotool", tmp_path / "out")
    with closing(open_project(tmp_path / "q.discotool")) as again:
        assert whose(again)[:2] == [(True, "Anna sang", "Anna sang"), (True, "", "cooked")]

    merged = ask("merge", "p.discotool", "out", "--annotator", "Ada")
    assert any("In 2 of the records of talk, a model's arguments" in note for note in merged["warnings"])
    ada = "SELECT arg1 != '' FROM relations JOIN annotators a ON a.id = annotator_id WHERE name = 'Ada'"
    assert [row[0] for row in query(db.path, f"{ada} ORDER BY start")] == [1, 0, 0, 1]


def test_the_sheet_the_json_lines_and_the_page_say_whose_the_arguments_are(db, tmp_path):
    for format in ("xlsx", "jsonl", "release"):
        export(db, f"p.{format}", format)
    header, *rows = load_workbook(tmp_path / "p.xlsx").active.values
    columns = [header.index(name) for name in ("Accepted", "Guessed arguments")]
    assert [[row[column] for column in columns] for row in rows] == [
        *(["yes", "yes"], ["yes", "yes"], ["no", "yes"], ["yes", "yes"], ["yes", "no"])
    ]
    document = json.loads((tmp_path / "p.jsonl").read_text(encoding="utf-8").splitlines()[1])
    relations = sorted(document["relations"], key=lambda relation: relation["signal"])
    assert [(r["guessed_arguments"], bool(r["arg1"])) for r in relations] == [
        *[(True, True)] * 3,
        (False, True),
    ]
    assert [suggestion["guessed_arguments"] for suggestion in document["suggestions"]] == [
        *(False, False, True, False)
    ]
    files = tree(tmp_path / "p.release")
    wanted = [(False, True), (False, True), (True, True), (False, True), (False, False)]
    for name in ("jsonl/train.jsonl", "data/en/train.jsonl"):
        relations = [r for line in files[name].splitlines() for r in json.loads(line)["relations"]]
        assert [(r["by_model"], r["guessed_arguments"]) for r in relations] == wanted
    assert len(re.findall(rb'<button[^>]* guessed"', files["index.html"])) == 4


def test_guesses_that_a_synthetic_corpus_cannot_hold_are_counted(tmp_path):
    source = "It rained.\nSo we left early.\nIt hailed so we sang songs.\nIt froze so we skated there.\n"
    target = "Yağdı.\nYani erken gittik.\nDolu yağdı yani şarkı söyledik.\nDondu böylece orada kaydık.\n"
    runner = Guesses(TAGS | {"yani": RESULT, "Yani": RESULT}, {"so": "yani böylece", "So": "Yani"}, reach=2)
    options = {"language": "tr", "recipe": Recipe(drop_share=0)}
    with parallel_project(tmp_path, source, target, runner) as db:
        agreed = export(db, "ag", "disrpt", runner, subset="ag", **options)
        projected = export(db, "pj", "disrpt", runner, subset="pj", **options)
    assert [row["unit1_txt"] for row in table(tmp_path / "ag/tur.pdtb.pag_train.rels")] == ["Dolu yağdı"]
    assert (agreed.figures["guessed_arguments"], agreed.figures["without_arguments"]) == (1, 1)
    assert any("1 relation reach into sentences that are not exported" in note for note in agreed.warnings)
    assert projected.figures["guessed_arguments"] + projected.figures["without_arguments"] == 1


def card_of(db, runner):
    export(db, "out", "release", runner, overwrite=True)
    return (db.path.with_name("out") / "README.md").read_text(encoding="utf-8")


def test_the_card_quotes_the_starter_until_the_corpus_has_enough_relations_of_its_own(db, tmp_path, write):
    card = card_of(db, Guesses())
    assert "A model guessed the arguments of 4 of the 5 relations, and nobody has checked those." in card
    assert "too few to say (1 relation in" in card
    assert "starter model's published figure" in card and "TED-MDB" in card

    text = ""
    lines = []
    for number, (who, what) in enumerate((who, what) for who in WHO for what in WHAT[:4]):
        # The model takes one word for Arg1, which is right in every fourth sentence.
        arg1 = len(text) + (len(who) + 1 if number % 4 == 0 else 0)
        text += f"{who} {what} so they stayed.\n"
        at = text.rindex(" so ") + 1
        lines.append(record("Explicit", f"{at}..{at + 2}", RESULT, f"{arg1}..{at}", f"{at}..{len(text)}"))
    write("gold/raw/g.txt", text)
    write("gold/ann/g.txt", "\n".join(lines))
    import_paths(db, ImportRequest(paths=[tmp_path / "gold"], languages=["en"]))
    card = card_of(db, Guesses(learned=("Anna", "Gao")))
    assert "Percent with both arguments right 25.0 (13.3 to 42.1) on 32 relations in" in card
    assert "published figure" not in card


def test_a_blind_hand_out_gets_no_guesses_and_no_offer(db, tmp_path, ask):
    ask("handout", "p.discotool", "ada.discotool", "--annotator", "Ada", "--blind")
    with closing(open_project(tmp_path / "ada.discotool")) as blind:
        annotated_talk(blind, Relation("Explicit", span_in(talk_of(blind), "so")))
        with pytest.raises(DiscotoolError, match="blind"):
            export(blind, "out", "pdtb")
        warnings = export(blind, "out", "pdtb", guess_arguments=False).warnings
    assert "Arguments are missing in 1 relation." in warnings


def test_stopping_while_the_model_guesses_writes_nothing(db, tmp_path):
    reports = []

    def stop_at_the_repeat(*report):
        if report in reports:
            raise Cancelled
        reports.append(report)

    request = ExportRequest(output=tmp_path / "out", guess_arguments=True)
    with pytest.raises(Cancelled):
        exporting.export(db, request, stop_at_the_repeat, runner=Guesses())
    assert not (tmp_path / "out").exists()


def test_the_command_names_its_option_and_needs_no_encoder_without_it(db, no_network, ask, run):
    assert "add --guess-arguments" in ask("export", "p.discotool", "out")["warnings"][-1]
    outcome = run("export", "p.discotool", "guessed", "--guess-arguments")
    assert outcome.status == 1 and "could not be downloaded" in outcome.err and not Path("guessed").exists()


def test_the_real_model_guesses_through_the_api(db, encoder, tmp_path):
    import discotool

    with discotool.Project(db.path) as project:
        assert project.export(tmp_path / "out", guess_arguments=True)["guessed_arguments"] == 2
    row = table(tmp_path / "out/eng.pdtb.p_train.rels")[0]
    assert (row["unit1_txt"], row["unit2_txt"]) == ("Anna sang", "so we left early")
