from contextlib import closing

import pytest
from helpers import talk_of
from reading import imported

from discotool.project.file.opening import open_project
from discotool.project.talks.talk_views import TalkView

SRT = """1
00:00:01,000 --> 00:00:03,000
<i>It rained all day,</i>
so we

2
00:00:03,000 --> 00:00:05,500
stayed in. It was fun.

3
00:01:06,000 --> 00:01:08,000
(Applause)

4
00:01:09,000 --> 00:01:11,000
Thank you.
"""
VTT = "WEBVTT\n\nNOTE made up\n\n" + SRT.replace(",000", ".000").replace(",500", ".500")


@pytest.mark.parametrize(
    ("name", "content"), [("a.srt", SRT), ("A.SRT", "\ufeff" + SRT.replace("\n", "\r\n")), ("a.vtt", VTT)]
)
def test_cues_become_sentences_that_keep_their_times(ask, write, tmp_path, name, content):
    ask("import", "p.discotool", write(name, content), "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        talk, gaps = talk_of(db), TalkView(db, [1]).talk_side(0).items
    assert [
        (talk.text[slice(*e)], talk.cues_at(e)[0].shown, talk.cues_at(e)[-1].hidden)
        for e in talk.outline.extents
    ] == [
        ("It rained all day, so we stayed in.", 1000, 5500),
        ("It was fun.", 3000, 5500),
        ("(Applause)", 66000, 68000),
        ("Thank you.", 69000, 71000),
    ]
    # The mark is no argument: the last gap reaches over it.
    assert [talk.text[slice(*span[0])] for span in gaps[-1].relation.arguments] == ["It was fun", "Thank you"]


def test_a_second_language_in_the_cues_is_left_out_and_reported(ask, write, tmp_path):
    cues = ("下雨了，\nIt rained,", "所以我们留下了。\nso we stayed.")
    content = "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues, start=1)
    )
    assert (
        "second language"
        in ask("import", "p.discotool", write("a.srt", content), "--lang", "zh")["warnings"][0]
    )
    with closing(open_project(tmp_path / "p.discotool")) as db:
        assert talk_of(db).text == "下雨了，所以我们留下了。\n"


def test_broken_times_are_named(run, write):
    broken = write("a.srt", SRT.replace("00:01:06,000 --> 00:01:08,000", "00:01:06 --> 00:01"))
    assert "line 11: “00:01:06 --> 00:01”" in run("import", "p.discotool", broken, "--lang", "en").err


def test_a_file_without_cues_is_refused(run, write):
    assert (
        "holds no subtitles"
        in run("import", "p.discotool", write("a.srt", "Just words."), "--lang", "en").err
    )


def test_two_subtitle_files_are_not_paired_line_by_line(run, write):
    outcome = run("import", "p.discotool", write("a.srt", SRT), write("b.srt", SRT), "--lang", "en,tr")
    assert "--align-sentences" in outcome.err


@pytest.mark.parametrize(
    "reading",
    [
        'style="over"',
        'style="small over"',
        'style="chained"',
        'style="base over"',
        'style="base" tts:ruby="text"',
    ],
)
def test_a_ttml_reading_is_left_out_however_it_is_styled(write, reading):
    content = f"""<tt xmlns="http://www.w3.org/ns/ttml" xmlns:tts="http://www.w3.org/ns/ttml#styling">
    <head><styling>
      <style xml:id="whole" tts:ruby="container"/><style xml:id="base" tts:ruby="base"/>
      <style xml:id="over" tts:ruby="text"/><style xml:id="chained" style="over small"/>
      <style xml:id="small" style="small" tts:fontSize="50%"/>
    </styling></head>
    <body><p begin="1s" end="2s">今日は<span style="whole">
      <span style="over base">雨</span>
      <span {reading}>あめ</span>
    </span>です。</p></body></tt>"""
    assert imported(write("a.ttml", content), lang="ja").documents[0]["text"].strip() == "今日は雨です。"
