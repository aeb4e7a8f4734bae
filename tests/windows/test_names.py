"""Files come in the same order on every system, and get names that every system can hold."""

from pathlib import Path, PurePath
from unicodedata import normalize
from zipfile import ZipFile

import pytest
from helpers import query, record, tok, tree

ORDER = ["B", "Z", "_x", "a", "ç", "İ"]


def documents(project="p"):
    return [name for (name,) in query(project, "SELECT name FROM documents ORDER BY id")]


@pytest.fixture
def paths_without_case(monkeypatch):
    """Paths compare as they do on Windows."""
    monkeypatch.setattr(PurePath, "__lt__", lambda path, other: str(path).lower() < str(other).lower())


@pytest.mark.parametrize("layout", ["texts", "folders", "disrpt", "pdtb", "pdtb corpora"])
def test_a_folder_is_imported_in_one_order(paths_without_case, ask, write, layout):
    for number, name in enumerate(ORDER):
        text = f"So we left at {number}."
        if layout == "texts":
            write(f"in/{normalize('NFD', name)}.txt", text)
        elif layout == "folders":
            write(f"in/{name}/{name}.txt", text)
        elif layout == "disrpt":
            write(f"in/{name}.tok", tok(text, name=name))
        else:
            root = "in" if layout == "pdtb" else f"in/{name}"
            write(f"{root}/raw/01/{name}.txt", text)
            write(f"{root}/ann/01/{name}.txt", record("Explicit", "0..2"))
    ask("import", "p", "in", "--lang", "en")
    assert documents() == ORDER


@pytest.mark.parametrize(
    ("names", "files"),
    [
        (["CONIN$", "conout$.a", "con .x"], ["_CONIN$.txt", "_conout$.a.txt", "_con .x.txt"]),
        (["COM¹", "lpt0", "NUL", "console"], ["_COM¹.txt", "_lpt0.txt", "_NUL.txt", "console.txt"]),
        (["Why?", "why*", "Wait..."], ["Why_.txt", "why__2.txt", "Wait....txt"]),
        (["ΟΔΟΣ", "οδοσ", "Çay", "çay"], ["ΟΔΟΣ.txt", "οδοσ_2.txt", "Çay.txt", "çay_2.txt"]),
    ],
)
def test_documents_are_exported_under_names_that_windows_allows(ask, write, names, files):
    content = "".join(tok(f"*So {number}", name=name) for number, name in enumerate(names))
    ask("import", "p", write("a.tok", content), "--lang", "en")
    ask("export", "p", "out", "--format", "pdtb")
    assert set(tree(Path("out/raw/train"))) == set(files)


def test_a_conll16_id_is_no_device(ask, write):
    ask("import", "p", write("a.tok", tok("*So we left", name="COM¹")), "--lang", "en")
    ask("export", "p", "out", "--format", "conll16")
    assert list(tree(Path("out/raw"))) == ["_COM¹"]


def test_imported_pdtb_files_are_released_under_such_names_too(ask, write, tmp_path):
    from discotool.corpus.disk.paths import LongPath

    # TED-CDB has a name that ends in spaces.
    for name, text in {"a.txt  ": "So we left.", "aux.txt": "So we stayed."}.items():
        for part, content in {"raw": text, "ann": record("Explicit", "0..2")}.items():
            path = LongPath(tmp_path, "in", part, "01", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode())
    assert ask("import", "p", "in", "--lang", "en")["documents"] == 2
    warnings = ask("export", "p", "out", "--format", "release")["warnings"]
    assert set(tree(Path("out/pdtb/en/raw/train"))) == {"a.txt", "_aux.txt"}
    assert "PDTB, en: The name of 2 files was changed, because Windows does not allow it." in warnings


@pytest.mark.parametrize("name", ["con.jsonl", "CONIN$", "why: not.jsonl", "new./a.jsonl", "a.jsonl "])
def test_on_windows_no_file_is_given_a_name_that_it_forbids(as_on_windows, ask, run, write, name):
    ask("import", "p", write("a.tok", tok("*So we left")), "--lang", "en")
    for command in (["export", "p", name, "--format", "jsonl"], ["import", name, "a.tok", "--lang", "en"]):
        assert "Windows does not allow the name" in run(*command).err
    assert {path.name for path in Path().iterdir()} == {"p", "a.tok"}


def test_no_file_of_a_zip_replaces_another(as_on_windows, ask, tmp_path):
    names = ["talk.txt", "Talk.txt", "why?.txt", "why*.txt", "aux.txt"]
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        for number, name in enumerate(names):
            archive.writestr(name, f"This is text {number}.")
    (warning,) = ask("import", "p", "a.zip", "--lang", "en")["warnings"]
    assert len(documents()) == len(names)
    assert "why*.txt as why__2.txt, aux.txt as _aux.txt" in warning
