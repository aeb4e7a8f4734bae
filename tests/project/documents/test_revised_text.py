"""A text that is a known one but for a few words, or has grown, is that document."""

from contextlib import closing
from operator import itemgetter

import pytest
from helpers import CONTRAST, RESULT, Script, record, tok, tree
from hypothesis import given
from hypothesis import strategies as st
from reading import srt, stored_in
from team_helpers import correct

import discotool
from discotool.corpus.text.letters import letters
from discotool.corpus.text.revisions import Comparison
from discotool.project.file.opening import open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import suggesting

STORY = [
    "It raned all night, so we left.",
    "Nobody had brought a coat.",
    "The bus was late, but the driver waited.",
    "We sang on the way.",
    "Anna fell asleep.",
    "At home the soup was cold.",
    "Boris warmed it up.",
]
MENDED = [STORY[0].replace("raned", "rained"), *STORY[1:]]
MORE = ["Then the lights went out, yet we stayed up.", "Morning came early."]


def text(sentences):
    return "".join(f"{sentence}\n" for sentence in sentences)


def numbered(word, count):
    return [f"{word} satır {n} burada." for n in range(count)]


@pytest.fixture
def project(tmp_path):
    with discotool.Project(tmp_path / "p", create=True) as opened:
        yield opened
        assert opened.check()["ok"]


@pytest.fixture
def add(project, write):
    """Imports texts, given as sentences by their language."""

    def call(take=None, as_new=None, **texts):
        paths = [write(f"{language}.txt", text(sentences)) for language, sentences in texts.items()]
        options = {key: value for key, value in {"take": take, "as_new": as_new}.items() if value}
        return project.import_files(*paths, lang=list(texts), force=True, **options)

    return call


@pytest.fixture
def add_folder(project, write):
    def call(sentences, **options):
        raw = text(sentences)

        def at(words):
            return f"{raw.index(words)}..{raw.index(words) + len(words)}"

        rows = [
            record("Explicit", at("so"), RESULT, at(raw[raw.index("It ra") :].split(",")[0]), at("we left")),
            record("Explicit", at("but"), CONTRAST, at("The bus was late"), at("the driver waited")),
        ]
        if "yet" in raw:
            rows.append(
                record("Explicit", at("yet"), CONTRAST, at("the lights went out"), at("we stayed up"))
            )
        write("c/ann/a.txt", text(rows))
        return project.import_files(write("c/raw/a.txt", raw).parents[1], lang="en", force=True, **options)

    return call


def signals(project):
    (document,) = stored_in(project).documents
    return [
        document["text"][slice(*relation["signal"][0])]
        for relation in document["relations"]
        if not relation["deleted"]
    ]


def english(project):
    return [
        document["text"][sentence["start"] : sentence["end"]]
        for document in stored_in(project).documents
        if document["language"] == "en"
        for sentence in sorted(document["sentences"], key=itemgetter("start"))
    ]


@pytest.mark.parametrize("size", [1, 3, 7])
def test_a_third_language_after_a_correction_in_the_project(add, project, tmp_path, size):
    add(en=STORY[:size], tr=numbered("Bir", size))
    correct(tmp_path / "p", "raned", "rained")
    report = add(en=STORY[:size], de=numbered("Ein", size))
    assert (report["sentences"], report["pairs"], english(project)) == (size, size, MENDED[:size])
    assert not report["questions"] and "corrected" in report["warnings"][0]
    assert (MENDED[0], numbered("Ein", 1)[0]) in stored_in(project).pairs


@pytest.mark.parametrize(
    ("line", "edit"),
    [
        (0, lambda line: line.replace("raned", "rained")),
        (1, lambda line: "Oh, " + line),
        (2, lambda line: line.partition(" ")[2]),
        (4, lambda line: line[:-1]),
        (6, lambda line: line + " Oh!"),
    ],
)
def test_a_third_language_whose_source_has_another_word(add, project, line, edit):
    add(en=STORY, tr=numbered("Bir", 7))
    other = [*STORY[:line], edit(STORY[line]), *STORY[line + 1 :]]
    report = add(en=other, de=numbered("Ein", 7))
    assert (report["sentences"], len(report["questions"]), english(project)) == (7, 1, STORY)
    assert [source for source, _ in stored_in(project).pairs] == STORY * 2
    assert add(en=other, de=numbered("Ein", 7), take="all")["corrections"] == 1
    assert [source for source, _ in stored_in(project).pairs] == other * 2
    project.undo()
    assert [source for source, _ in stored_in(project).pairs] == STORY * 2


def test_the_command_lists_the_differences_and_takes_those_that_are_named(run, ask, write, project):
    options = "--lang", "en", "--force"
    ask("import", "p", write("a.txt", text(STORY)), *options)
    path = write("final.txt", text(MENDED).replace("Boris", "Clara"))
    said = run("import", "p", path, *options).err
    assert all(part in said for part in ("1. a:", "[raned]", "[rained]", "2. a:", "--take", "--as-new"))
    assert "no difference 3" in run("import", "p", path, *options, "--take", "3").err
    report = ask("import", "p", path, *options, "--take", "1")
    assert ([question["taken"] for question in report["questions"]], english(project)) == (
        [True, False],
        MENDED,
    )
    assert ask("import", "p", path, *options, "--as-new")["documents"] == 1


def test_the_same_folder_after_a_correction_in_the_project(add_folder, project, tmp_path):
    add_folder(STORY)
    correct(tmp_path / "p", "left", "left early")
    report = add_folder(STORY)
    assert (report["documents"], report["relations"], report["questions"]) == (0, 0, [])


@pytest.mark.parametrize("take", ["none", "all"])
def test_a_folder_with_a_corrected_word_and_more_sentences(add_folder, project, tmp_path, take):
    add_folder(STORY)
    report = add_folder(MENDED + MORE, take=take)
    assert (report["documents"], report["sentences"], report["relations"]) == (0, 2, 1)
    assert english(project) == (MENDED if take == "all" else STORY) + MORE
    assert signals(project) == ["so", "but", "yet"]
    assert project.documents()["documents"][0]["reviewed"] == 9
    project.export(tmp_path / "out", format="pdtb")
    assert project.import_files(tmp_path / "out", lang="en", force=True)["relations"] == 0
    if take == "all":
        exported = {path.split("/")[0]: content for path, content in tree(tmp_path / "out").items()}
        assert all(
            exported[part] == (tmp_path / "c" / part / "a.txt").read_bytes() for part in ("raw", "ann")
        )
    project.undo()
    assert (english(project), signals(project)) == (STORY, ["so", "but"])


def test_redo_brings_back_the_relations_in_new_sentences(add_folder, project):
    add_folder(STORY)
    add_folder(MENDED + MORE, take="all")
    for _ in range(2):
        project.undo()
        project.redo()
    assert signals(project) == ["so", "but", "yet"]


def test_a_shorter_annotated_text_reviews_only_its_own_sentences(add, add_folder, project):
    add(en=MORE[1:] + STORY + ["The end."])
    assert add_folder(STORY)["documents"] == 0
    assert (signals(project), project.documents()["documents"][0]["reviewed"]) == (["so", "but"], 7)


def test_a_connective_that_only_the_file_has_is_not_put_on_other_words(add, project, write):
    add(en=STORY)
    spaced = [line.replace(",", " ,").replace(".", " .") for line in STORY]
    spaced[1] = "*Besides " + spaced[1]
    path = write("a.conllu", tok(*spaced))
    report = project.import_files(path, lang="en", force=True)
    assert (report["relations"], project.documents()["documents"][0]["reviewed"]) == (0, 6)
    assert "left out" in " ".join(report["warnings"])
    project.import_files(path, lang="en", force=True, take="all")
    assert signals(project) == ["Besides"]


@pytest.mark.parametrize("at", [0, 3, 7])
def test_a_text_that_has_grown_gets_its_new_sentences(add, project, at):
    add(en=STORY)
    grown = STORY[:at] + MORE + STORY[at:]
    report = add(en=grown)
    assert (report["documents"], report["sentences"], report["questions"]) == (0, 2, [])
    assert (english(project), len(project.queue()["rows"])) == (grown, 9)
    assert add(en=grown)["sentences"] == add(en=STORY)["sentences"] == 0
    project.undo()
    assert (english(project), len(project.queue()["rows"])) == (STORY, 7)
    project.redo()
    assert english(project) == grown


def test_undoing_growth_leaves_none_of_its_suggestions(add, project, tmp_path):
    add(en=STORY)
    add(en=STORY + MORE)
    with closing(open_project(tmp_path / "p")) as db:
        suggesting.suggest(db, Script({"so": RESULT, "yet": CONTRAST}))
    project.undo()
    rows = project.queue()["rows"]
    assert [proposal["text"] for row in rows for proposal in row["sides"][0]["proposals"]] == ["so"]
    assert project.stats()["suggestions"] == 1


def test_chinese_grows_and_is_corrected_without_spaces(project, write):
    start = "因为下雨，所以我们走了。大家都没有带伞。"
    end = "车来得很晚，但是司机等了我们。回家以后汤已经凉了。"
    project.import_files(write("a.txt", start + end), lang="zh")
    later = start.replace("下雨", "下大雨") + "车上有人唱歌。" + end
    assert project.import_files(write("a.txt", later), lang="zh", take="all")["sentences"] == 1
    stored = stored_in(project)
    assert sorted(stored.sentences, key=later.index) == [
        f"{sentence}。" for sentence in later.split("。")[:-1]
    ]
    assert (stored.documents[0]["text"], sorted("".join(stored.words))) == (later, sorted(later))


def test_grown_subtitles_bring_their_times(project, write):
    for sentences in (STORY, STORY + MORE):
        project.import_files(write("a.srt", srt(*sentences)), lang="en", force=True)
    (document,) = stored_in(project).documents
    assert [document["text"][cue["start"] : cue["end"]] for cue in document["cues"]] == STORY + MORE


def test_a_grown_and_corrected_text_is_aligned_with_its_translation(
    add, project, write, tmp_path, monkeypatch
):
    def line_by_line(project, runner, sides, progress):
        return [
            tuple(sentence.extent for sentence in row)
            for row in zip(*(side.sentences for side in sides), strict=True)
        ]

    monkeypatch.setattr("discotool.project.importing.importing.aligned_rows", line_by_line)
    add(en=STORY)
    paths = write("en.txt", text(MENDED + MORE)), write("tr.txt", text(numbered("Bir", 9)))
    with closing(open_project(tmp_path / "p")) as db:
        import_paths(
            db,
            ImportRequest(paths=paths, languages=["en", "tr"], align_sentences=True, force=True),
            runner=Script(),
        )
    assert stored_in(project).pairs == list(zip(STORY + MORE, numbered("Bir", 9), strict=True))
    assert len(project.queue()["rows"]) == 9
    project.undo()
    assert (english(project), len(project.queue()["rows"])) == (STORY, 7)
    project.redo()
    assert stored_in(project).pairs == list(zip(STORY + MORE, numbered("Bir", 9), strict=True))


def test_a_plain_text_that_is_several_documents_is_not_doubled(add, project):
    lines = numbered("One", 230)
    add(en=lines[:220], tr=numbered("Bir", 220))
    lines[150] = lines[150].replace("burada", "şurada")
    report = add(en=lines)
    assert (report["sentences"], len(report["questions"])) == (10, 1)


def test_another_text_is_another_document_whatever_it_shares(add, project):
    add(en=STORY)
    assert add(en=STORY[:2] + numbered("Two", 9))["documents"] == 1
    assert add(en=[line.replace("e", "a") for line in STORY])["documents"] == 1


def test_a_much_longer_text_under_another_name_only_quotes_the_document(add, project, write):
    add(en=STORY)
    report = project.import_files(write("book.txt", text(STORY + numbered("Two", 20))), lang="en", force=True)
    assert (report["sentences"], "now there twice" in report["warnings"][0]) == (27, True)


def test_a_hand_out_is_merged_after_its_text_has_grown(add, project, tmp_path):
    add(en=STORY)
    project.hand_out(tmp_path / "Ada", annotator="Ada")
    correct(tmp_path / "Ada", "Boris", "Clara")
    report = add(en=["A title.", *STORY[:3], *MORE, *STORY[3:]])
    assert "handed out" in " ".join(report["warnings"])
    project.merge(tmp_path / "Ada")
    assert english(project) == [*STORY[:3], *MORE, *STORY[3:6], "Clara warmed it up."]


WORDS = st.lists(st.sampled_from(["so", "some", "yağmur", "雨", "了", ",", "𠮷"]), min_size=1, max_size=5)
SENTENCES = st.lists(WORDS, min_size=1, max_size=5)


@given(SENTENCES, SENTENCES)
def test_taking_every_difference_gives_the_letters_of_the_file(here, there):
    size = min(len(here), len(there))
    old, new = (text(map(" ".join, sentences[:size])) for sentences in (here, there))
    for difference in reversed(Comparison.of_lines(old, new).differences):
        assert old[slice(*difference.correction.extent)] == difference.correction.old
        old = difference.correction.applied_to(old)
    assert list(map(letters, old.split("\n"))) == list(map(letters, new.split("\n")))
