"""Sentences and words are found in any script, with the marks that people really type."""

import random
import tomllib
from unicodedata import normalize

import pytest
import regex
from reading import imported, srt, stored_in

import discotool
from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text, cut_words
from discotool.corpus.text.spans import tidy
from discotool.formats.subtitles.captions import Caption, plain_lines
from discotool.formats.subtitles.mark_order import with_marks_last

RLM, LRM, ZWJ, ZWNJ = "\u200f", "\u200e", "\u200d", "\u200c"
# In all these texts, ¦ stands for a break.
CASES = {
    "colon in Armenian": ("hy", "Գիրքը սեղանին է: ¦Ես այն կարդացի: ¦Հետո քնեցի:"),
    "two marks in Amharic": ("am", "ቡና ጠጣሁ፡፡ ¦ከዚያ ወደ ሥራ ሄድኩ:: ¦ማታ ተመለስኩ፡፡"),
    "bar for the danda": ("hi", "दुकान बंद थी| ¦मैं लौट आया | ¦फिर चाय पी|"),
    "direction mark": ("he", f"החנות נסגרה.{RLM} ¦חזרנו הביתה.{RLM} ¦אכלנו.{RLM}"),
    "Hindi titles": ("hi", "प्रो. सिंह देर से पहुँचे। ¦तब डॉ. मीना बोल रही थीं।"),
    "Vietnamese titles": ("vi", "GS. TS. Minh dạy ở TP. Đà Nẵng. ¦ThS. Hoa học ở Ý. ¦Cô ấy vui."),
    "Amharic speech tag": ("am", 'እናቴ "ምሳ በላህ?" ብላ ጠየቀች። ¦"አዎ!" ¦ከዚያ ወጣሁ።'),
    "Korean speech tag": ("ko", '동생이 "배고파." 하고 울었다. ¦"먹자." ¦하지만 밥이 없었다.'),
    "Korean date": ("ko", "1998. 11. 23. 학교가 문을 열었다. ¦학생은 적었다."),
}
SIBLINGS = [
    ("hy", "Նա եկավ 15:30-ին:¦Արամն ասաց. «Գնանք»: ¦Դա 1990 թ. Մայիսի 5-ին էր՝ 9։15-ին։ ¦Ինչո՞ւ:"),
    ("hy", "Նա գրեց․ Տես https://a.am էջը (PDF): ¦Լավ:"),
    ("gu", "ડૉ. શાહ ઘરે છે. ¦તે વાંચે છે."),
    ("si", "ඔහු ගියේ ය. ¦මම ආවෙමි."),
    ("ps", "هغه هلته و. ¦موږ ولاړو."),
    ("ti", "ሻሂ ሰቲና፡፡¦ሰዓት 3፡30 ከይድና ፡ ፡ ¦ጽቡቕ ነይሩ።"),
    ("bn", "ড. করিম এলেন| ¦আমরা বসলাম৷ ¦চা এল।"),
    ("pa", "ਡਾ. ਕੌਰ ਘਰ ਸੀ. ¦ਉਹ ਬੀ.ਬੀ.ਸੀ. ਸੁਣਦੀ ਹੈ| ¦ਕੇ. ਪੀ. ਸਿੰਘ ਨੇ ਕਿਹਾ. ¦ਠੀਕ ਹੈ।"),
    ("hi", "कर्न. राव आए। ¦वे थके थे. ¦घर दूर है I ¦यह a|b सही है।"),
    ("hi", "मैंने बात की. ¦मि. राव भी आए. ¦ए. के. राव नहीं."),
    ("hi", '"कौन है?" माँ ने पूछा। ¦"मैं हूँ।" ¦राम ने कहा कि देर हुई।'),
    ("mr", "श्री. जोशी आले. ¦ते बसले."),
    ("ta", 'திரு. குமார் "வா!" என்று சொன்னார். ¦"சரி." ¦எனவே போனேன்.'),
    ("ar", 'وصل د. سامي. ¦"أين كنت؟" سألت أمه. ¦قال «لماذا؟». ¦ثم جلس.'),
    ("he", 'ד. לוי גר בארה"ב. ¦"למה?" היא שאלה. ¦פרופ. כהן שתק.'),
    ("ps", f'هغه راغی{LRM}.{LRM}"{LRM} {LRM} ¦موږ ولاړو.{LRM}{RLM} ¦ښه.'),
    ("fa", "او رفت\u2069.\u061c ¦«کجا؟» مادرش پرسید. ¦شب شد."),
    ("en", f"It was Mr.{LRM} Lind.{LRM} ¦He left.\u200b ¦So did we."),
    ("ko", "“늦었어요.” 민수가 말했다. ¦“가자.” ¦형은 이렇게 말했다. ¦“그래.”"),
    ("ja", "「寒いね。」姉は言った。¦「うん。」¦雪が降った。"),
    ("hu", "A levél 2021. 04. 12. Napján kelt. ¦Megjött."),
    ("ru", "Это было 12. 04. 1961. ¦Все помнят."),
    ("my", "ပန်းသီး၊ ငှက်ပျောသီး ဝယ်သည်။ ¦အိမ်ပြန်သည်။"),
    ("el", "Πού είσαι; ¦Εδώ\u037e ¦Ναι."),
    ("ka", "წვიმს. ¦სახლში ვართ."),
    ("fr", "Le Dr. Roux arrive. ¦Il pleut."),
    ("en", "Note: The sign is a | sign. ¦See std::Vector; Then stop."),
]


def parts(text):
    return [part.strip(f" \n{RLM}{LRM}\u200b\u061c") for part in text.split("¦")]


def sentences_of(text, language):
    return [text[slice(*sentence.extent)] for sentence in cut_text(text, language)]


@pytest.mark.parametrize(("language", "text"), CASES.values(), ids=CASES)
def test_an_import_finds_the_ends_and_keeps_the_text(write, language, text):
    stored = imported(write("a.txt", text.replace("¦", "")), lang=language)
    assert stored.sentences == parts(text)
    assert stored.documents[0]["text"] == text.replace("¦", "")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_each_kind_of_end_is_found_in_other_languages_too(form):
    texts = [(language, normalize(form, text)) for language, text in (*CASES.values(), *SIBLINGS)]
    for language, text in texts:
        assert sentences_of(text.replace("¦", ""), language) == parts(text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("hy", "Մենք ամբողջ ձմեռ մնացինք գյուղում և\nԱրամի հետ փայտ էինք կոտրում, իսկ\nԱնին կարդում էր:"),
        ("ar", "بقينا في البيت،\nلأن الجو بارد.\n¦ثم خرجنا."),
        ("ka", "ზამთარი სოფელში\n¦თოვლი მოვიდა."),
    ],
)
def test_lines_run_on_by_the_marks_of_their_script(language, text):
    assert sentences_of(text.replace("¦", ""), language) == parts(text)


def test_long_sentences_with_typed_marks_are_not_reported_as_endless(write):
    stored = imported(write("a.txt", ("Նա " + "շատ " * 25 + "խոսեց: ") * 3), lang="hy")
    assert (len(stored.sentences), stored.notes) == (3, "")


def test_an_endless_sentence_is_cut_at_the_commas_of_its_script():
    assert {part[-1] for part in sentences_of("ቡና ሻይ ወተት ውሃ ዳቦ ማር፣ " * 41, "am")} == {"፣"}


@pytest.mark.parametrize(("language", "text"), [("hi", "वह आया।"), ("hi", "वह आया|"), ("am", "እሱ መጣ፡፡")])
def test_a_statement_leaves_out_its_closing_mark(language, text):
    assert Outline(text, language, cut_text(text, language)).statements == ((0, len(text.rstrip("।|፡"))),)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ml", f"അവന്{ZWJ} ¦വന്നാല്{ZWJ}¦."),
        ("fa", f"{RLM}می{ZWNJ}روم{RLM}¦، ¦خانه{ZWNJ} ¦را"),
        ("hi", f"क्योंकि ¦क्{ZWJ}ष ¦अत: ¦दु:ख ¦कहा¦: ¦ज़रा"),
        ("he", 'צה"ל ¦ארה״ב ¦יו“ר ¦מנכ”לית ¦ג׳ירפה ¦וכו׳ ¦שָׁלוֹם ¦ש¦“¦זה¦”'),
        ("hy", "Ինչո՞ւ ¦ի՜նչ ¦այո՛ ¦կ՚ուզեմ¦՝ ¦գնա¦:"),
        ("am", "ዶ/ር ¦አበበ¦፡¦መጣ¦፡፡ ¦ሄደ¦::"),
        ("en", "a¦:\u0301¦b"),
    ],
)
def test_a_word_keeps_its_signs_and_joiners(language, text):
    plain = text.replace("¦", "")
    words = cut_words(plain, (0, len(plain)), language)
    assert [plain[start:end] for start, end in words] == parts(text)
    assert tidy(words, plain) == words


def test_no_edge_falls_inside_a_letter_and_nothing_is_lost():
    letters = {
        "hi": ["क्ष", "कि", "यों", f"र्{ZWJ}", "ज़"],
        "my": ["က္က", "မ္ဘ", "န္တ", "ကို", "မြ"],
        "km": ["ខ្ញុំ", "ស្រ", "ក", "ន្ត"],
        "th": ["น้ำ", "กิ", "ม", "ที่"],
        "fa": [f"ه{ZWNJ}", "بِ", "ن"],
        "he": ["שָׁ", "ל", "וֹ"],
        "hy": ["Ա", "ն", "ու"],
        "am": ["ቡ", "ና"],
        "ko": ["\u1112\u1161\u11ab", "다"],
    }
    marks = [*' .:|"“”(?።፡।،3\n', " ", " ", f".{RLM}", f" {LRM}"]
    unseen = regex.compile(f"[ \n{RLM}{LRM}]")
    chance = random.Random(1)
    for language, alphabet in list(letters.items()) * 30:
        text = "".join(chance.choices(alphabet * 6 + marks, k=40))
        tokens = [token for sentence in cut_text(text, language) for token in sentence.tokens]
        edges = {len(text), *(letter.start() for letter in regex.finditer(r"\X", text))}
        assert edges.issuperset(edge for token in tokens for edge in token), (language, text)
        words = "".join(text[start:end] for start, end in tokens)
        assert unseen.sub("", words) == unseen.sub("", text)


def test_every_table_of_the_data_can_be_used():
    tables = tomllib.loads((RESOURCES / "languages" / "segmentation.toml").read_text("utf-8"))
    for code in " ".join(tables).split():
        language = f"und-{code}" if code.istitle() else code
        assert sentences_of("It snowed! We left!", language) == ["It snowed!", "We left!"]


def test_subtitles_are_joined_by_typed_marks(write):
    stored = imported(write("a.srt", srt("ቡና ጠጣሁ፡፡ ከዚያ", "ወደ ሥራ ሄድኩ፡፡", "ማታ ተመለስኩ::")), lang="am")
    assert stored.sentences == ["ቡና ጠጣሁ፡፡", "ከዚያ ወደ ሥራ ሄድኩ፡፡", "ማታ ተመለስኩ::"]


MARKS_FIRST = ".החנות נסגרה", ",חזרנו הביתה\n.כי היה מאוחר", "?מה תרצה לאכול"


@pytest.mark.parametrize(
    ("language", "cues", "sentences"),
    [
        ("he", MARKS_FIRST, "החנות נסגרה. ¦חזרנו הביתה, כי היה מאוחר. ¦מה תרצה לאכול?"),
        ("ar", ("!؟أين كنت -", ".خرجت... -\n.في البيت -", "...ثم"), "أين كنت؟! ¦...خرجت. ¦في البيت. ¦ثم..."),
        ("he", ('".הוא אמר "שלום', '.בוא", אמרה"', "(צחוק)"), 'הוא אמר "שלום." ¦"בוא", אמרה. ¦(צחוק)'),
        (
            "he",
            (".הוא בא (אתמול)", '."בוא", אמרה', ".(הוא בא (היום"),
            'הוא בא (אתמול). ¦"בוא", אמרה. ¦הוא בא (היום).',
        ),
        ("he", (f"\u202b.{RLM}יש לי 5\u202c", "- .טוב", "כבר נכון."), "יש לי 5. ¦טוב. ¦כבר נכון."),
        ("he", ("בוא הנה.", ".אני בא", "יופי.", "הלכנו..."), "בוא הנה. ¦אני בא. ¦יופי. ¦הלכנו..."),
    ],
)
def test_marks_that_are_stored_first_end_their_sentences(write, language, cues, sentences):
    stored = imported(write("a.srt", srt(*cues)), lang=language)
    assert stored.sentences == parts(sentences)
    assert "moved to the end" in stored.notes


@pytest.mark.parametrize(
    ("language", "cues"),
    [
        ("he", ("...ואז הלכנו", "...הביתה")),
        ("ar", ("وصلنا", "،ثم أكلنا.", "ونمنا.")),
        ("en", (".NET is", ".old")),
    ],
)
def test_other_marks_at_the_start_of_a_line_stay(write, language, cues):
    stored = imported(write("a.srt", srt(*cues)), lang=language)
    assert (" ".join(stored.sentences), stored.notes) == (" ".join(cues), "")


def test_a_text_that_was_stored_with_its_marks_first_is_known_again(write, tmp_path):
    earlier = " ".join(MARKS_FIRST).replace("\n", " ")
    with discotool.Project(tmp_path / "p", create=True) as project:
        project.import_files(write("earlier.txt", earlier), lang="he")
        before = stored_in(project).documents
        report = project.import_files(write("a.srt", srt(*MARKS_FIRST)), lang="he")
        assert (report["documents"], stored_in(project).documents) == (0, before)


def test_moving_marks_loses_no_word_and_no_mark():
    pieces = [*'.,?!-"()«»… ؟،5a', "...", "שלום", "نعم", RLM]
    uncounted = regex.compile(rf"[\s{RLM}]")
    unmirrored = str.maketrans(")»", "(«")
    chance = random.Random(2)
    for _ in range(300):
        lines = plain_lines(["".join(chance.choices(pieces, k=chance.randint(1, 7))), ".כן", ".לא"])
        (caption,) = with_marks_last([Caption(0, 1, lines)], "a.srt", [])
        for old, new in zip(lines, caption.lines, strict=True):
            assert regex.findall(r"\w+", new.text) == regex.findall(r"\w+", old.text)
            before, after = (uncounted.sub("", line.text).translate(unmirrored) for line in (old, new))
            assert sorted(before) == sorted(after)
