"""A file with several varieties of a language gives the one that was asked for, and never a mixture."""

from pathlib import Path

import pytest
from reading import imported, refusal

SIMPLIFIED, TRADITIONAL = "我们走了。", "我們走了。"


def tmx(*units):
    variants = (
        "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items())
        for unit in units
    )
    return f"<tmx><body>{''.join(f'<tu>{unit}</tu>' for unit in variants)}</body></tmx>"


def tsv(unit):
    return "\t".join(unit) + "\n" + "\t".join(unit.values()) + "\n"


@pytest.mark.parametrize("kind", [tmx, tsv])
@pytest.mark.parametrize(
    ("simplified", "traditional", "wanted", "text"),
    [
        ("zh-CN", "zh-TW", "zh-Hant", TRADITIONAL),
        ("ZH-CN", "zh_HK", "zh-TW", TRADITIONAL),
        ("zh-Hans", "zh-Hant", "zh-TW", TRADITIONAL),
        ("zh", "zh-TW", "zh-Hant", TRADITIONAL),
        ("zho-CN", "zho-TW", "zh-Hans", SIMPLIFIED),
        ("zh", "zh-TW", "zh", SIMPLIFIED),
    ],
)
def test_the_script_that_was_asked_for_is_read(write, kind, simplified, traditional, wanted, text):
    content = kind({"en-US": "We left.", simplified: SIMPLIFIED, traditional: TRADITIONAL})
    assert imported(write(f"a.{kind.__name__}", content), lang=f"en,{wanted}").pairs == [("We left.", text)]


@pytest.mark.parametrize("kind", [tmx, tsv])
def test_a_file_with_only_the_other_script_or_with_two_that_fit_is_refused(write, kind):
    name, unit = f"a.{kind.__name__}", {"en": "We left.", "zh-CN": SIMPLIFIED}
    assert "zh-Hant" in refusal(write(name, kind(unit)), lang="en,zh-Hant")
    assert "could each be zh" in refusal(write(name, kind(unit | {"zh-TW": TRADITIONAL})), lang="en,zh")


@pytest.mark.parametrize(("wanted", "other"), [("zh-TW", "zh-CN"), ("zh-TW", "zh"), ("pt-PT", "pt-BR")])
def test_a_unit_that_lacks_the_variety_gets_no_other(write, wanted, other):
    content = tmx({"en": "One.", other: "A."}, {"en": "Two.", other: "B.", wanted: "C."})
    assert imported(write("a.tmx", content), lang=f"en,{wanted}").report["pairs"] == 1


def test_a_memory_merged_from_several_varieties_is_read_whole(write):
    content = tmx(*({tag: f"{tag}.", "tr-TR": "Evet."} for tag in ("en-US", "en-GB", "en", "eng")))
    assert imported(write("a.tmx", content), lang="en,tr").report["pairs"] == 4


def test_sami_tracks_in_two_scripts_are_not_mixed(write):
    head = "<SAMI><STYLE>.CN {lang: zh-CN;} .TW {lang: zh-TW;}</STYLE><BODY>"
    path = write("a.smi", f"{head}<SYNC Start=0><P Class=CN>{SIMPLIFIED}<P Class=TW>{TRADITIONAL}")
    assert imported(path, lang="zh-Hant").documents[0]["text"].strip() == TRADITIONAL
    assert "could each be zh" in refusal(path, lang="zh")


def test_a_command_finds_the_projects_language_by_its_script(ask, run, write):
    ask("import", "p", write("a.txt", SIMPLIFIED), "--lang", "zh-CN")
    assert "no text in “zh-Hant”" in run("connectives", "p", "--lang", "zh-Hant").err
    ask("import", "p", write("b.txt", TRADITIONAL), "--lang", "zh-TW")
    files = ask("export", "p", "out", "--lang", "zh-Hant", "--subset", "suggested")["files"]
    assert "們" in Path(files[0]).read_text(encoding="utf-8")
