"""An error has a reason, and each front words the remedy with its own options, keywords or controls."""

import ast
import inspect
import pickle
import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import tok

import discotool

PACKAGE = Path(discotool.__file__).parent
OPTION = re.compile(r"(?<![\w<!-])--[a-z]|“discotool [a-z]|: discotool [a-z]+ PROJECT")
# A script with a command line of its own.
SCRIPTS = {"project/starters.py"}


def messages(path):
    """Yields a module's strings, without its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
            yield node.value


def test_only_the_command_line_names_options():
    naming = {
        name
        for path in PACKAGE.rglob("*.py")
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith("cli/")
        and any(map(OPTION.search, messages(path)))
    }
    assert naming == SCRIPTS


def test_each_front_words_every_remedy_with_what_it_has():
    from discotool.cli.wording import OPTIONS
    from discotool.corpus.errors import PLAIN, Remedy
    from discotool.project.api import KEYWORDS

    assert set(OPTIONS) == set(KEYWORDS) == set(PLAIN) == set(Remedy)
    declared = {text for path in PACKAGE.glob("cli/*.py") for text in messages(path)}
    assert set(re.findall(r"--[a-z-]+", " ".join(OPTIONS.values()))) <= declared
    functions = [discotool.tag, *filter(inspect.isfunction, vars(discotool.Project).values())]
    keywords = {name for function in functions for name in inspect.signature(function).parameters}
    assert set(re.findall(r"(\w+)=", " ".join(KEYWORDS.values()))) <= keywords


@pytest.mark.parametrize(
    ("files", "lang", "option", "keyword"),
    [
        ({"a": "A.\nB.\n", "b": "C.\n"}, "en,tr", "--align-sentences", "align_sentences=True"),
        ({"a": "Çok güzel.".encode("cp1254")}, "tr", "--encoding cp1254", 'encoding="cp1254"'),
        ({"a.tsv": "Ja.\tEvet.\tYes.\n"}, "en,tr", "--columns", "columns="),
        ({"a.tsv": "Yes.\tEvet.\n"}, "en", "--lang en,tr", 'lang="en,tr"'),
        ({"a.txt": "<tmx></tmx>"}, "en", "--format tmx", 'format="tmx"'),
        # The remedy outlives the rewording that names a zip file instead of its temporary folder.
        ({"a.zip": None}, "tr", "--encoding cp1254", 'encoding="cp1254"'),
    ],
)
def test_a_refusal_names_options_in_a_command_and_keywords_in_a_program(
    run, write, tmp_path, files, lang, option, keyword
):
    paths = [write(name, content or "") for name, content in files.items()]
    if "a.zip" in files:
        with ZipFile(paths[0], "w") as archive:
            archive.writestr("b.txt", "Çok güzel.".encode("cp1254"))
    assert option in run("import", "p", *paths, "--lang", lang).err
    with (
        discotool.Project(tmp_path / "p", create=True) as project,
        pytest.raises(discotool.DiscotoolError) as refusal,
    ):
        project.import_files(*paths, lang=lang)
    assert keyword in str(refusal.value) and not OPTION.search(str(refusal.value))
    assert str(paths[0]) in str(refusal.value)


def test_a_warning_has_a_remedy_too_even_when_it_stands_for_many(ask, write, tmp_path):
    for folder in ("train", "dev"):
        for word in ("rain", "snow", "hail"):
            write(f"{folder}/{word}.txt", f"Here is {word}.")
    ask("import", "p", "train", "--lang", "en")
    assert "Add --split" in ask("import", "p", "dev", "--lang", "en")["warnings"][0]
    with discotool.Project(tmp_path / "p") as project:
        (warning,) = project.import_files(tmp_path / "dev", lang="en")["warnings"]
    assert "2 more times" in warning and "split=" in warning and "--" not in warning


def test_a_remedy_reaches_the_window_from_the_worker_process():
    from discotool.corpus.errors import Remedy

    sent = discotool.DiscotoolError("It does not fit.", Remedy.ENCODER, value="mbert")
    received = pickle.loads(pickle.dumps(sent))
    assert (received.remedies, str(received)) == ((Remedy.ENCODER,), str(sent))


@pytest.mark.parametrize(
    "edit",
    [
        lambda project: project.lexicon(never="and"),
        lambda project: project.scheme("PDTB-3"),
        lambda project: project.guidelines("Comparison.Contrast", text="Two things differ."),
        lambda project: project.documents(1, rename="c"),
        lambda project: project.split(),
        lambda project: project.undo(),
    ],
)
def test_a_program_edits_after_another_connection_has(write, tmp_path, edit):
    with discotool.Project(tmp_path / "p", create=True) as project:
        project.import_files(write("a.tok", tok("Rain *and snow")), lang="en")
        with discotool.Project(tmp_path / "p") as other:
            other.documents(1, rename="b", split="test")
        before = (tmp_path / "p").read_bytes()
        edit(project)
        assert (tmp_path / "p").read_bytes() != before
