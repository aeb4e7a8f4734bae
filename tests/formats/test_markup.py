"""Other tools' markup and columns are refused by their name, and prose never is."""

import random

import pytest
from fuzzing import mutated
from helpers import tok
from reading import imported, zipped

from discotool.corpus.errors import DiscotoolError
from discotool.formats import markup
from discotool.project.file.opening import creating
from discotool.project.importing.importing import import_pasted
from discotool.project.importing.inputs import ImportRequest
from discotool.project.importing.previewing import preview

TAGGED = [("She", "PRP"), ("sang", "VBD"), ("so", "IN"), ("we", "PRP"), ("danced", "VBD")]
PROLOG = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- a > b -->\n'
TEXTGRID = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\n  text = "Güzel"\n'
# By the usual name of such a file: its content, its format's name, and a word of the advice.
FILES = {
    "a.conll": (
        "".join(f"{n}\t0\t{n}\t{word}\t{tag}\targ1\n" for n, (word, tag) in enumerate(TAGGED)),
        "CoNLL columns",
        ".conllu",
    ),
    "a.ann": (
        "T1\tArg1 0 3;4 8\tShe sang\nT2\tConn 9 11\tso\nR1\tCause Arg1:T1 Arg2:T2\n",
        "brat",
        "the .txt file",
    ),
    "a.tsv": (
        "#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.Conn|sense\n\n\n#Text=So there\n1-1\t0-2\tSo\t_\n",
        "WebAnno TSV",
        "CoNLL-U",
    ),
    "a.cha": ("@UTF8\n@Begin\n@Languages:\teng\n*MOT:\tso we danced .\n@End\n", "CHAT", "CLAN"),
    "a.TextGrid": (TEXTGRID, "TextGrid", "subtitles"),
    "a.eaf": (
        f'{PROLOG}<ANNOTATION_DOCUMENT FORMAT="3.0"><TIER/></ANNOTATION_DOCUMENT>',
        "ELAN",
        "Subtitles",
    ),
    "a.xlf": (f'{PROLOG}<xliff version="1.2"><source>So.</source></xliff>', "XLIFF", "TMX"),
}


def refusal(*paths, lang="en", **options):
    with pytest.raises(DiscotoolError) as refused:
        preview(ImportRequest(paths=paths, languages=lang.split(","), **options))
    return str(refused.value)


def is_named(message, usual):
    _, name, advice = FILES[usual]
    return name in message and advice in message


@pytest.mark.parametrize("usual", FILES)
def test_a_file_is_refused_by_name_whatever_its_ending_and_the_way_in(write, usual):
    content = FILES[usual][0]
    prose = write("b.txt", "Sie sang.\n")
    for name in (usual, "a", "a.txt", "a.tsv", "a.conllu", "a.tmx", "a.srt", "a.json"):
        message = refusal(write(name, content))
        assert is_named(message, usual) and name in message
    for paths in (["a.tsv"], ["a.tmx"], [prose.name, usual]):
        assert is_named(refusal(*map(prose.with_name, paths), lang="de,en"), usual)
    assert is_named(refusal(prose, prose.with_name(usual), lang="de,en", align_sentences=True), usual)


@pytest.mark.parametrize("usual", FILES)
def test_a_folder_names_the_format_of_what_it_cannot_read(write, usual):
    content = FILES[usual][0]
    assert is_named(refusal(write(f"alone/{usual}", content).parent), usual)
    assert is_named(refusal(write("renamed.zip", zipped({"a.txt": content, "b.txt": "Yes."}))), usual)
    write("beside/a.txt", "She sang so we danced.")
    shown = preview(ImportRequest(paths=[write(f"beside/{usual}", content).parent], languages=["en"]))
    assert shown.rows == [("She sang so we danced.",)]
    assert is_named(shown.notes[0], usual)


def test_pasted_markup_is_refused_by_name(tmp_path):
    pasted = {content: name for content, name, _ in FILES.values()}
    pasted |= {tok("She sang"): "as a file", "<html><p>So.</p></html>": "HTML", "Explicit" + "|" * 33: "PDTB"}
    pasted["<xliff><source>\n0:01\nSo.\n0:02\nYes.\n</source></xliff>"] = "XLIFF"
    with creating(tmp_path / "p.discotool") as project:
        for content, name in pasted.items():
            with pytest.raises(DiscotoolError, match=f"^The text is .*{name}"):
                import_pasted(project, "Talk", content.replace("\n", "\r\n"), "en", "train", force=True)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("-DOCSTART- -X- O\n\nAda NNP B-PER\nsang VBD O\n. . O\n", "CoNLL columns"),
        ("她\tO\n唱\tO\n所\tB-Conn\n以\tI-Conn\n", "CoNLL columns"),
        ("Sie\tPPER\tsie\nsang\tVVFIN\tsingen\nlaut\tADJD\tlaut\n.\t$.\t.\n", "CoNLL columns"),
        ("1\tHun\thun\tpron\n2\tsang\tsynge\tverb\n3\t.\t.\ttegn\n", "CoNLL columns"),
        ("".join(f"nw/x  0  {n}  {word:>8}  {tag}  *\n" for n, (word, tag) in enumerate(TAGGED)), "CoNLL"),
        ("".join(f"{word};{tag}\n" for word, tag in TAGGED), "CoNLL columns"),
        ("".join(f'"{word}","{tag}"\n' for word, tag in TAGGED), "CoNLL columns"),
        (tok("She sang so").replace("\t", " "), "CoNLL columns"),
        ("# text = a\n" + tok("She sang").replace("\n2\t", "\n2-3\tx" + "\t_" * 8 + "\n2\t"), "CoNLL-U"),
        ("doc\tunit1_toks\tunit2_toks\tdir\nd\t1\t2\t1<2\n", ".rels"),
        ("#id=1\n#text=So there\n1-1\tSo\tO\n1-2\tthere\tO\n", "WebAnno"),
        ("*MOT: so we danced .\n%mor: conj|so pro|we\n*CHI: why ?\n", "CHAT"),
        (TEXTGRID.encode("utf-16"), "TextGrid"),
        (b"ooBinaryFile\x08TextGrid\0\0\0\0", "TextGrid"),
        ('<x:xliff xmlns:x="urn:oasis:names:tc:xliff:document:2.0"/>', "XLIFF"),
    ],
)
def test_other_forms_of_these_formats_are_known_too(write, content, name):
    assert name in refusal(write("a.txt", content))


def test_two_files_of_tagged_tokens_are_not_paired_line_by_line(write):
    paths = write("a.tok", tok("She sang *so we danced")), write("b.tok", tok("Sie sang *also tanzten wir"))
    for options in ({}, {"format": "disrpt"}):
        assert "DISRPT" in refusal(*paths, lang="en,de", **options)


@pytest.mark.parametrize(
    "prose",
    [
        "It rained .\nWe left .\nThey came .\n",
        "Join the EU\nLeave the UK\nVisit the USA\n",
        "1\tIt rained.\tNEWS\n2\tWe left.\tBLOG\n3\tThey came.\tTALK\n",
        "1\t下雨了\t雨だ\n2\t我们走了\t帰った\n3\t好\tいい\n\n1\t是吗\tそう\n",
        "下雨了。\t雨だ。\tNEWS\n我们走了。\t帰った。\tBLOG\n好。\tいい。\tTALK\n",
        "talk1\tMOT\t下雨了\ntalk1\tCHI\t为什么\ntalk1\tFAT\t不知道\n",
        "but\taber\nso\talso\nbecause\tweil\n",
        "T1 was 2 3 times as slow.\nT2 was not.\nWe left.\n",
        "*NOTE: this is a draft.*\nWe left.\n*NOTE: so is this.*\n",
        "A transcript opens with\n@Begin\nand each turn looks like\n*CHI:\tmore juice .\nThat is all.\n",
        "# Monday\n# Tuesday\n",
    ],
)
def test_prose_and_tables_that_look_a_little_like_markup_are_not_taken_for_it(prose):
    assert markup.of_text(prose) is None


@pytest.mark.parametrize("usual", FILES)
def test_a_damaged_file_is_never_taken_for_another_tools(usual):
    content, name, _ = FILES[usual]
    found = [markup.of_text(mutated(content, random.Random(seed))) for seed in range(30)]
    (usual_name,) = {markup.name for markup in found if markup} - {"HTML or XML"}
    assert name in usual_name


def test_a_named_format_reads_the_file_all_the_same(write):
    assert "@Begin" in imported(write("a.cha", FILES["a.cha"][0]), format="text").documents[0]["text"]
