"""A command's work grows no faster than the project. It is counted in SQLite's own steps, not in seconds."""

from contextlib import closing

import pytest
from helpers import record

import discotool
from discotool.project import checking
from discotool.project.file.opening import open_project
from discotool.project.lexicon import usage

TEXT = "It rained but we left, and number {} stayed."
RELATIONS = [
    record("Explicit", "10..13", "Comparison.Contrast", "0..9", "14..21"),
    record("Explicit", "23..26", "Expansion.Conjunction", "14..21", "27..33"),
]


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    """Two projects, of which the second has four times the documents."""
    paths = []
    for size in (15, 60):
        folder = tmp_path_factory.mktemp("growth")
        for kind in ("raw", "gold"):
            (folder / "corpus" / kind).mkdir(parents=True)
        for number in range(size):
            (folder / "corpus" / "raw" / f"talk{number}").write_text(TEXT.format(number))
            (folder / "corpus" / "gold" / f"talk{number}").write_text("\n".join(RELATIONS))
        paths.append(folder / "p.discotool")
        with discotool.Project(paths[-1], create=True) as project:
            assert project.import_files(folder / "corpus", lang="en")["relations"] == 2 * size
    return paths


def steps(path, command):
    taken = []
    with closing(open_project(path)) as project:
        with project.store.read() as connection:
            connection.connection.driver_connection.set_progress_handler(lambda: taken.append(1), 1)
        command(project)
        return len(taken)


@pytest.mark.parametrize(
    "command",
    [lambda project: usage.connectives(project, "en"), checking.check],
    ids=["lexicon", "check"],
)
def test_four_times_the_documents_are_at_most_four_times_the_work(projects, command):
    small, large = (steps(path, command) for path in projects)
    assert small < large <= 4.1 * small
