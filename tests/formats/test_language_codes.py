"""A language is the same under its old codes and with its script, wherever it is named."""

import pytest
from reading import imported, refusal

from discotool import DiscotoolError
from discotool.corpus.text.languages import language_tag, pick_language
from discotool.gui.widgets.fields import language_in
from discotool.project.importing.inputs import ImportRequest
from discotool.project.importing.previewing import preview

CODES = {
    "iw-IL": "he",
    "in": "id",
    "ji": "yi",
    "pes": "fa",
    "per": "fa",
    "pes_Arab": "fa",
    "arb_Arab": "ar",
    "heb_Hebr": "he",
    "zho_Hans": "zh",
    "cmn_Hant": "zh-TW",
    "zh-CHT": "zh-Hant",
    "kor_Hang": "ko",
    "tgl_Latn": "tl",
    "pbt_Arab": "ps",
    "ace_Arab": "ace",
    "no-NO": "nb",
    "nob_Latn": "no",
    "ja_XX": "ja",
}


def rows(path, language):
    return preview(ImportRequest(paths=[path], languages=["en", language], force=True)).rows


@pytest.mark.parametrize(("code", "language"), CODES.items())
def test_a_header_and_a_memory_name_a_language_by_any_code(write, code, language):
    assert rows(write("a.tsv", f"text_{code}\teng_Latn\nB.\tA.\n"), language) == [("A.", "B.")]
    unit = f'<tuv lang="eng_Latn"><seg>A.</seg></tuv><tuv lang="{code}"><seg>B.</seg></tuv>'
    assert rows(write("a.tmx", f"<tmx><body><tu>{unit}</tu></body></tmx>"), language) == [("A.", "B.")]


@pytest.mark.parametrize(("code", "language"), CODES.items())
def test_an_option_finds_the_projects_language_by_any_code(code, language):
    assert pick_language(code, ["en", language_tag(language)]) == language_tag(language)


def test_an_old_code_and_a_usual_script_make_no_second_language(write):
    stored = imported(
        write("a.txt", "비가 왔다."), lang="kor_Hang", then=[(write("b.txt", "눈이 왔다."), "ko")]
    )
    assert [document["language"] for document in stored.documents] == ["ko", "ko"]
    assert pick_language("ko-Hang", ["ko", "ko-Hang"]) == "ko-Hang"


def test_of_several_columns_the_closest_variety_is_read(write):
    path = write(
        "a.tsv", "eng_Latn\tprs_Arab\tpes_Arab\tarb_Latn\tarb_Arab\tnno\tnob\nA.\tB.\tC.\tD.\tE.\tF.\tG.\n"
    )
    found = [rows(path, language)[0][1] for language in ("prs", "fa", "ar-Latn", "ar", "nn", "nb")]
    assert found == ["B.", "C.", "D.", "E.", "F.", "G."]


@pytest.mark.parametrize("header", ["eng_Latn\tarz_Arab", "eng\tarz", "ace_Latn\tckb_Arab", "en\tiw"])
def test_a_header_of_other_languages_never_becomes_a_pair(write, header):
    with pytest.raises(DiscotoolError, match="has no column for"):
        rows(write("a.tsv", f"{header}\nA.\tB.\n"), "ar")


def test_a_space_may_stand_before_the_script(write):
    assert rows(write("a.tsv", "Pes Arab\tEng Latn\nB.\tA.\n"), "fa") == [("A.", "B.")]


def test_a_first_row_that_only_looks_like_codes_is_a_pair(write):
    assert rows(write("a.tsv", "He is\tO da\nA.\tB.\n"), "he")[0] == ("He is", "O da")


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("talk.iw.srt", "he"),
        ("talk.in.vtt", "id"),
        ("dev/pes_Arab.dev", "fa"),
        ("heb_Hebr.txt", "he"),
        ("arb/talk.txt", "ar"),
        ("en-he/train.tags.en-he.he", "he"),
        ("IWSLT17.TED.tst2010.en-ro.ro.xml", "ro"),
        ("talk.zh-TW.srt", "zh"),
        ("en/rain in may.txt", "en"),
        ("words per day.src", None),
    ],
)
def test_the_dialog_guesses_from_any_code_in_a_name(name, language):
    assert language_in(name) == language


@pytest.mark.parametrize(("ours", "other"), [("en", "in"), ("eng_Latn", "zsm_Latn")])
def test_a_folder_is_refused_for_a_file_named_by_such_a_code(write, tmp_path, ours, other):
    write(f"talks/a.{ours}.txt", "We left.")
    write(f"talks/a.{other}.txt", "Kami pergi.")
    assert f"a.{other}.txt (" in refusal(tmp_path / "talks")
