"""A label keeps its origin, and a sentence its status, when an export is imported again."""

import json
import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from helpers import (
    CONTRAST,
    REASON,
    RESULT,
    WHO,
    Script,
    annotated_talk,
    pair_of,
    parallel_project,
    query,
    record,
    span_in,
    talk_of,
    tok,
    tree,
)

from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.formats import disrpt
from discotool.formats.disrpt.writer import write_retagged
from discotool.project import exporting
from discotool.project.exporting.request import ExportRequest, selected
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.importing.previewing import preview
from discotool.project.pairs import curating, suggesting
from discotool.store.edits.annotations import Edit

SCRIPT = Script({"so": RESULT, "but": CONTRAST})
# Each sentence with its status, and the connective that a person accepted in it.
PLAN = (
    ("Anna sang so we left.", Status.REVIEWED, "so"),
    ("Boris slept.", Status.REVIEWED, ""),
    ("Clara cooked so we ate.", Status.BULK_ACCEPTED, "so"),
    ("Deniz danced.", Status.BULK_ACCEPTED, ""),
    ("Emil ran so we hid but he fell.", Status.UNSEEN, "but"),
    ("Fatma laughed.", Status.UNSEEN, ""),
    ("Gao swam so we froze.", Status.DISCARDED, ""),
    ("Hana read but we talked.", Status.UNSEEN, ""),
)
# An export's format, and the part of it to import.
WAYS = {
    "conllu": ("disrpt", "."),
    "tok": ("disrpt", "eng.pdtb.p_train.tok"),
    "pdtb": ("pdtb", "."),
    "released conllu": ("release", "disrpt"),
    "released tok": ("release", "disrpt/eng.pdtb.p_train.tok"),
    "released pdtb": ("release", "pdtb/en"),
}


def with_text(path, plan):
    text = path.with_name("talk.txt")
    text.write_text("\n".join(sentence for sentence, _, _ in plan), encoding="utf-8")
    with creating(path) as db:
        import_paths(db, ImportRequest(paths=[text], languages=["en"]))
    return path


def curated(folder, plan=PLAN):
    path = with_text(folder / "p.discotool", plan)
    with closing(open_project(path)) as db:
        suggesting.suggest(db, SCRIPT)
        for sentence, status, word in plan:
            ((start, end),) = span_in(talk_of(db), sentence)
            if word:
                at = start + sentence.index(f" {word} ") + 1
                annotated_talk(db, Relation("Explicit", ((at, at + len(word)),), (REASON,)))
            set_status(db, (1, start, end), status)
    return path


def set_status(db, place, status, covers=Covers.ALTLEX):
    with db.store.write() as connection:
        edit = Edit(connection, db.store.annotator)
        edit.set_status(place, status, covers)
        edit.record("Review", [place])


def export(path, out, format, subset="suggested"):
    with closing(open_project(path)) as db:
        exporting.export(db, ExportRequest(output=out, format=format, subset=subset))
    return out


def imported(path, *inputs, **options):
    with creating(path) as db:
        return import_paths(db, ImportRequest(paths=inputs, languages=["en"], **options))


def state(path, *, without=()):
    """Each sentence's letters, its status, the person's connectives and the model's."""
    with closing(open_project(path)) as db:
        text, sentences = selected(db, ExportRequest(output=path, subset="suggested"), 1)

    def words(relations):
        return sorted(text[slice(*relation.anchor)].split()[0] for relation in relations)

    return [
        (
            "".join(text[slice(*sentence.sentence.extent)].split()),
            sentence.review.status,
            words(sentence.anchored),
            words(sentence.anchored_suggestions),
        )
        for sentence in sentences
        if sentence.review.status not in without
    ]


def round_trip(folder, first, way, subset="suggested"):
    format, part = WAYS[way]
    out = export(first, folder / "out", format, subset)
    if format == "release":
        # The files must speak for themselves, since people pass them on alone.
        shutil.rmtree(out / "jsonl")
    return imported(folder / "q.discotool", out / part)


@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_an_export_comes_back_with_its_statuses_and_origins(tmp_path, way, is_known):
    first = curated(tmp_path)
    if is_known:
        with_text(tmp_path / "q.discotool", PLAN if "pdtb" in way else (*PLAN[:6], PLAN[7]))
    report = round_trip(tmp_path, first, way)
    expected = state(first, without=() if "pdtb" in way else (Status.DISCARDED,))
    assert expected[4] == ("Emilransowehidbuthefell.", "unseen", ["but"], ["so"])
    assert state(tmp_path / "q.discotool") == expected
    assert [report.figures[key] for key in ("relations", "by_model", "bulk_accepted")] == [3, 2, 1]
    assert "2 labels came back as the model's" in report.summary and "1 as bulk-accepted" in report.summary
    assert "count as reviewed" not in report.summary


@pytest.mark.parametrize("way", ["conllu", "tok", "pdtb"])
def test_a_curated_export_keeps_bulk_accepted_and_unreviewed_apart(tmp_path, way):
    first = curated(tmp_path)
    round_trip(tmp_path, first, way, "curated")
    expected = state(first, without=() if way == "pdtb" else (Status.DISCARDED, Status.UNSEEN))
    assert state(tmp_path / "q.discotool") == [(*row[:3], []) for row in expected]


@pytest.mark.parametrize("subset", ["suggested", "curated"])
def test_the_next_card_counts_what_the_first_did(tmp_path, subset):
    first = curated(tmp_path)
    with closing(open_project(first)) as db:
        set_status(db, (1, *span_in(talk_of(db), "Boris slept.")[0]), Status.REVIEWED, Covers.ALL)
    round_trip(tmp_path, first, "released pdtb", subset)
    export(tmp_path / "q.discotool", tmp_path / "next", "release", subset)
    cards = [(tmp_path / name / "README.md").read_text(encoding="utf-8") for name in ("out", "next")]
    counts = [card[card.index("A corpus of") : card.index("## Agreement")] for card in cards]
    assert counts[0] == counts[1] and "all relations in 1" in counts[0]
    assert tree(tmp_path / "out/pdtb") == tree(tmp_path / "next/pdtb")


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_work_is_the_same_after_two_exports(tmp_path, seed):
    chance = random.Random(seed)
    way = list(WAYS)[seed % len(WAYS)]
    statuses = [status for status in Status if "pdtb" in way or status != Status.DISCARDED]
    plan = []
    for who in chance.sample(WHO, chance.randint(1, 8)):
        words = chance.sample(["so", "but"], chance.randint(0, 2))
        sentence = f"{who} sang{chance.choice(['', ' 𠀀'])}{''.join(f' {word} we ran' for word in words)}."
        plan.append((sentence, chance.choice(statuses), chance.choice(["", *words])))
    first = curated(tmp_path, [*plan, ("Zora left so we ran.", Status.UNSEEN, "")])
    round_trip(tmp_path, first, way)
    format, part = WAYS[way]
    again = export(tmp_path / "q.discotool", tmp_path / "again", format)
    imported(tmp_path / "r.discotool", again / part.replace(".p_", ".q_"))
    expected = state(first)
    if format == "release":
        expected = [(*row[:2], [], []) if row[1] == Status.DISCARDED else row for row in expected]
    assert state(tmp_path / "q.discotool") == state(tmp_path / "r.discotool") == expected


@pytest.mark.parametrize("way", ["conllu", "tok", "pdtb"])
def test_a_whole_relation_keeps_its_origin(tmp_path, write, way):
    write("c/raw/talk.txt", "It rained. We left so we dried. It snowed. We skied.")
    lines = [
        record("Implicit", "", RESULT, "0..9", "11..18"),
        record("Explicit", "19..21", RESULT, "11..18", "22..30"),
    ]
    write("c/ann/talk.txt", "\n".join(lines))
    first = tmp_path / "p.discotool"
    imported(first, tmp_path / "c", as_suggestions=True)
    with closing(open_project(first)) as db:
        annotated_talk(db, Relation("Implicit", (), (RESULT,), ((32, 41),), ((43, 51),)))
    out = export(first, tmp_path / "out", WAYS[way][0])
    imported(
        tmp_path / "q.discotool", *([out] if way != "tok" else [*out.glob("*.tok"), *out.glob("*.rels")])
    )
    assert [row[2:] for row in state(first)] == [([], []), ([], ["We", "so"]), ([], []), (["We"], [])]
    assert state(tmp_path / "q.discotool") == state(first)


def test_imported_suggestions_are_exported_byte_for_byte_and_stay_suggestions(tmp_path, write):
    write("c/raw/01/talk.txt", "It rained so we left.")
    line = write("c/ann/01/talk.txt", record("Explicit", "10..12", RESULT, "0..9", "13..20")).read_bytes()
    imported(tmp_path / "p.discotool", tmp_path / "c", as_suggestions=True)
    round_trip(tmp_path, tmp_path / "p.discotool", "pdtb")
    assert (tmp_path / "out/ann/01/talk.txt").read_bytes() == line
    assert state(tmp_path / "q.discotool") == [("Itrainedsoweleft.", "unseen", [], ["so"])]


@pytest.mark.parametrize("way", ["conllu", "tok", "pdtb"])
def test_what_is_reviewed_after_the_import_loses_the_models_mark(tmp_path, way):
    round_trip(tmp_path, curated(tmp_path, [("Hana read but we talked.", Status.UNSEEN, "")]), way)
    with closing(open_project(tmp_path / "q.discotool")) as db:
        suggesting.suggest(db, SCRIPT)
        curating.accept_pair(db, pair_of(db))
    again = export(tmp_path / "q.discotool", tmp_path / "again", WAYS[way][0])
    assert not any(b"model" in data.lower() for data in tree(again).values())
    imported(tmp_path / "r.discotool", again)
    assert state(tmp_path / "r.discotool") == [("Hanareadbutwetalked.", "reviewed", ["but"], [])]


@pytest.mark.parametrize("way", ["conllu", "pdtb"])
def test_a_projects_own_export_adds_nothing_to_it(tmp_path, way):
    first = curated(tmp_path, (*PLAN[:6], PLAN[7]))
    before = state(first)
    report = imported(first, export(first, tmp_path / "out", WAYS[way][0]))
    assert (report.figures["relations"], report.figures["suggestions"], state(first)) == (0, 0, before)


def test_a_later_export_that_only_has_more_reviews_brings_them(tmp_path):
    first = curated(tmp_path)
    round_trip(tmp_path, first, "conllu")
    with closing(open_project(first)) as db:
        set_status(db, (1, *span_in(talk_of(db), "Fatma laughed.")[0]), Status.REVIEWED)
    imported(tmp_path / "q.discotool", export(first, tmp_path / "later", "disrpt"))
    assert state(tmp_path / "q.discotool") == state(first, without=[Status.DISCARDED])


def test_a_record_that_somebody_changed_in_the_annotator_is_theirs(tmp_path):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    path = out / "ann/train/talk.txt"
    assert [line.split("|")[32].split("-")[0] for line in path.read_text().splitlines()] == [
        *("DEFAULT", "BULK", "MODEL", "DEFAULT", "MODEL")
    ]
    path.write_text(path.read_text().replace(CONTRAST, REASON))
    imported(tmp_path / "q.discotool", out)
    found = state(tmp_path / "q.discotool")
    assert (found[4][1:], found[7][1:]) == (("unseen", ["but"], ["so"]), ("unseen", ["but"], []))


@pytest.mark.parametrize("damage", ["lost", "other text"])
def test_marked_records_without_their_statuses_are_not_taken_as_reviewed(tmp_path, damage):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    if damage == "lost":
        shutil.rmtree(out / "status")
    else:
        (raw,) = out.glob("raw/*/*")
        raw.write_bytes(raw.read_bytes() + b" Ivan came.")
    report = imported(tmp_path / "q.discotool", out)
    assert [row[1] for row in state(tmp_path / "q.discotool")][:5] == [
        *("unseen", "unseen", "bulk-accepted", "unseen", "unseen")
    ]
    assert report.figures["by_model"] == 2 and any("which sentences" in note for note in report.warnings)


def test_a_damaged_status_file_is_refused(tmp_path, run):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    path = out / "status/train/talk.txt"
    path.write_text(path.read_text().replace("discarded", "gone"))
    outcome = run("import", "q.discotool", out, "--lang", "en")
    assert outcome.status == 1 and "talk.txt, line 9" in outcome.err


def test_wholly_reviewed_disrpt_files_have_no_marks(tmp_path):
    out = export(curated(tmp_path, PLAN[:2]), tmp_path / "out", "disrpt")
    assert not any(b"status" in data.lower() or b"person" in data.lower() for data in tree(out).values())


def test_marks_leave_the_lines_and_tags_of_a_tok_file_alone(tmp_path):
    (path,) = export(curated(tmp_path), tmp_path / "out", "disrpt").glob("*.tok")
    _, *rows = (line.split("\t") for line in path.read_text().splitlines() if line)
    assert {row[9] for row in rows} == {"Conn=O", "Conn=B-conn"}
    assert {row[5] for row in rows} == {
        *("_", "Status=reviewed", "Status=bulk-accepted", "Status=model", "ConnBy=person")
    }


def test_suggestions_chosen_by_the_user_overrule_the_files(tmp_path):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    assert imported(tmp_path / "q.discotool", out, as_suggestions=True).figures["suggestions"] == 5
    assert {row[1] for row in state(tmp_path / "q.discotool")} == {"unseen"}


def test_the_preview_shows_the_models_labels_as_such(tmp_path):
    found = preview(
        ImportRequest(paths=[export(curated(tmp_path), tmp_path / "out", "pdtb")], languages=["en"])
    )
    assert found.rows[4][-1] == "but, so (model)" and "mark 2 labels as a model's" in found.summary


def test_a_blind_hand_out_takes_no_models_labels(tmp_path, ask):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    ask("handout", "p.discotool", "b.discotool", "--annotator", "bo", "--blind")
    report = imported(tmp_path / "b.discotool", out)
    assert query(tmp_path / "b.discotool", "SELECT count(*) FROM suggestions") == [(0,)]
    assert any("blind" in note for note in report.warnings)


def test_a_merge_gives_no_annotator_the_models_labels(tmp_path, ask):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    with_text(tmp_path / "q.discotool", PLAN)
    assert ask("merge", "q.discotool", out, "--annotator", "bo")["added"] == 3


@pytest.mark.parametrize("method", ["ag", "pj"])
@pytest.mark.parametrize("way", ["conllu", "pdtb", "released pdtb"])
def test_a_synthetic_corpus_stays_the_models(tmp_path, method, way):
    source = "It rained so we left.\nIt hailed but we sang.\nIt snowed.\n"
    target = "Yağdı yani gittik.\nDolu yağdı ama söyledik.\nKar yağdı.\n"
    script = Script({"so": RESULT, "yani": RESULT, "but": CONTRAST}, {"so": "yani", "but": "ama"})
    format, part = WAYS[way]
    with parallel_project(tmp_path, source, target, script) as db:
        recipe = Recipe(need_candidate=False, drop_share=0)
        request = ExportRequest(
            output=tmp_path / "out", format=format, language="tr", subset=method, recipe=recipe
        )
        exporting.export(db, request, runner=script)
        files = tmp_path / "out" / part.replace("en", "tr")
        import_paths(db, ImportRequest(paths=[files], languages=["tr"]))
    # What a recipe left out is not discarded in a project that has the text.
    assert query(tmp_path / "p.discotool", "SELECT count(*) FROM reviews") == [(0,)]
    with creating(tmp_path / "q.discotool") as db:
        figures = import_paths(db, ImportRequest(paths=[files], languages=["tr"])).figures
    assert figures["relations"] == 0 < figures["by_model"]
    assert {row[1] for row in state(tmp_path / "q.discotool")} <= {"unseen", "discarded"}


@pytest.mark.parametrize("suffix", [".tok", ".conllu"])
def test_a_retagged_file_is_the_models(tmp_path, suffix):
    out = export(curated(tmp_path), tmp_path / "out", "disrpt")
    file = disrpt.parse(next(out.glob(f"*{suffix}")))
    with (tmp_path / f"tagged{suffix}").open("w", encoding="utf-8") as output:
        write_retagged(output, file, [block.tags for block in file.blocks], file.dialect)
    report = imported(tmp_path / "q.discotool", tmp_path / f"tagged{suffix}")
    assert (report.figures["relations"], report.figures["by_model"]) == (0, 5)
    assert [row[1] for row in state(tmp_path / "q.discotool")] == ["unseen"] * 7


@pytest.mark.parametrize("suffix", [".tok", ".conllu"])
def test_the_output_of_tag_is_the_models(tmp_path, write, suffix, ask, encoder):
    ask("tag", write("a.txt", "We left because it rained. It was late."), "-o", f"a{suffix}", "--lang", "en")
    assert ask("import", "q.discotool", f"a{suffix}", "--lang", "en")["by_model"] == 1
    assert [row[1:3] for row in state(tmp_path / "q.discotool")] == [("unseen", [])] * 2


def as_released_before_marks(release):
    """Leaves only what releases have always had: the JSON lines, and the status lines of the .conllu."""
    shutil.rmtree(release / "pdtb/en/status", ignore_errors=True)
    for path in release.glob("pdtb/en/ann/*/*"):
        rows = (line.split("|") for line in path.read_text().splitlines())
        path.write_text("".join("|".join([*row[:32], "DEFAULT", ""]) + "\n" for row in rows))
    for path in release.glob("disrpt/*.conllu"):
        path.write_text(path.read_text().replace("|ConnBy=person", ""))
    for path in release.glob("disrpt/*.tok"):
        rows = (line.split("\t") for line in path.read_text().splitlines())
        path.write_text(
            "".join("\t".join([*row[:5], "_", *row[6:]] if row[1:] else row) + "\n" for row in rows)
        )


@pytest.mark.parametrize("way", ["released conllu", "released tok", "released pdtb"])
def test_a_release_without_marks_is_read_with_its_json_lines(tmp_path, way):
    first = curated(tmp_path)
    as_released_before_marks(export(first, tmp_path / "out", "release"))
    imported(tmp_path / "q.discotool", tmp_path / "out" / WAYS[way][1])
    assert state(tmp_path / "q.discotool") == state(first, without=() if "pdtb" in way else ["discarded"])


def test_a_release_whose_json_lines_are_damaged_is_refused(tmp_path, run):
    as_released_before_marks(export(curated(tmp_path), tmp_path / "out", "release"))
    Path("out/jsonl/train.jsonl").write_text(json.dumps({"text": 3}))
    outcome = run("import", "q.discotool", "out/pdtb/en", "--lang", "en")
    assert outcome.status == 1 and "train.jsonl, line 1" in outcome.err


def test_a_rels_file_keeps_its_relations_beside_tokens_without_tags(tmp_path, write):
    write("c/a.conllu", tok("It rained .", "We left .").replace("Conn=O", "_"))
    write("c/a.rels", f"doc\tunit1_toks\tunit2_toks\tdir\torig_label\nd\t1-3\t4-6\t1<2\t{RESULT}\n")
    report = imported(tmp_path / "q.discotool", tmp_path / "c")
    assert [row[1:3] for row in state(tmp_path / "q.discotool")] == [("unseen", []), ("unseen", ["We"])]
    assert "count as reviewed" not in report.summary


def test_a_bulk_accepted_label_does_not_enter_a_sentence_that_was_reviewed_here(tmp_path):
    out = export(curated(tmp_path), tmp_path / "out", "pdtb")
    with closing(open_project(with_text(tmp_path / "q.discotool", PLAN))) as db:
        set_status(db, (1, *span_in(talk_of(db), PLAN[2][0])[0]), Status.REVIEWED)
    report = imported(tmp_path / "q.discotool", out)
    assert state(tmp_path / "q.discotool")[2][1:] == ("reviewed", [], [])
    assert any("bulk-accepted labels of talk were left out" in note for note in report.warnings)


def test_a_text_that_differs_from_its_release_without_marks_is_not_trusted(tmp_path):
    as_released_before_marks(export(curated(tmp_path), tmp_path / "out", "release"))
    (raw,) = tmp_path.glob("out/pdtb/en/raw/*/*")
    raw.write_bytes(raw.read_bytes() + b" Ivan came.")
    figures = imported(tmp_path / "q.discotool", tmp_path / "out/pdtb/en").figures
    assert (figures["relations"], figures["suggestions"]) == (0, 5)


@pytest.mark.parametrize("has_marks", [True, False])
def test_a_merge_takes_only_the_reviews_that_a_folder_states(tmp_path, run, has_marks):
    first = curated(tmp_path)
    out = export(first, tmp_path / "out", "release")
    if not has_marks:
        as_released_before_marks(out)
    with_text(tmp_path / "q.discotool", PLAN)
    outcome = run("merge", "q.discotool", out / "pdtb/en", "--annotator", "bo")
    expected = [
        (text, status if status.curated else "unseen", accepted, [])
        for text, status, accepted, _ in state(first)
    ]
    assert state(tmp_path / "q.discotool") == expected
    assert "2 of the records of talk are a model's" in outcome.err
