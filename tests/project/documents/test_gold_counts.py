"""The list of documents counts the gold, and not every annotator's layer on top of the others."""

import pytest
from team_helpers import AND, BUT, DENIED, SANG, annotate, handed_out, rule

import discotool


@pytest.fixture
def lead(tmp_path):
    """Ada and Bo agree on two relations, and differ on a third."""
    lead, ada, bo = handed_out(tmp_path)
    annotate(ada, AND, BUT, SANG)
    annotate(bo, AND, DENIED, SANG)
    with discotool.Project(lead) as project:
        project.merge(ada, bo)
    return lead


def test_documents_counts_the_gold_and_says_so(lead, ask, run):
    listed = ask("documents", lead)
    assert (listed["documents"][0]["relations"], listed["layer"]) == (2, "gold")
    assert "leaves out 1 case" in listed["warnings"][0]
    assert "Gold relations" in run("documents", lead).out
    rule(lead, BUT, "Ada")
    assert ask("documents", lead)["documents"][0]["relations"] == ask("stats", lead)["gold"]["relations"] == 3


def test_a_removal_counts_each_layer_on_its_own(lead, run):
    assert "3 relations by Ada, 3 relations by Bo" in run("documents", lead, 1, "--remove").out


def test_the_workspace_counts_the_gold_and_says_so(app, lead, no_network):
    workspace = app.open(lead).view.documents
    app.window.resize(1600, 800)
    app.keys("Ctrl+8")
    app.wait(lambda: "2 relations in the gold" in workspace.total.text())
    shown = dict(zip(*workspace.table.all_rows(), strict=True))
    assert (shown["Gold relations"], shown["Disputes"]) == (2, 1)
