"""The one dialog for random checks, and the estimate above the queue."""

from helpers import CONTRAST, Script, parallel_project

from discotool.corpus.figures import TOO_FEW
from discotool.project.pairs import auditing

SCRIPT = Script({"but": CONTRAST, "ama": CONTRAST}, {"but": "ama"}, near=False)
SENTENCES = "It rained all day, but we walked home.", "Yağmur yağdı, ama eve yürüdük."


def opened(app, tmp_path, size):
    lines = ("\n".join(f"{n} {words}" for n in range(size)) for words in SENTENCES)
    with parallel_project(tmp_path, *lines, SCRIPT, force=True) as db:
        pass
    app.open(db.path).settle()
    app.view.scheduler.go_by_hand()
    return app.view.pairs.controller


def quality_dialog(app):
    app.window.actions_by_id["goal"].trigger()
    return app.dialog


def test_the_panel_and_the_dialog_give_no_figure_for_a_few_checks(app, no_network, tmp_path):
    controller = opened(app, tmp_path, 30)
    panel = app.view.pairs.queue.goal
    app.press(quality_dialog(app), "Read riskiest")
    app.wait(lambda: controller.tracker.standing)
    for id_ in controller.tracker.standing.to_check[:5]:
        controller.reread(id_)
        app.view.pairs.commands["accept_pair"]()
    app.wait(lambda: controller.tracker.standing.quality.checks == 5)
    assert panel.headline.text() == f"F1: {TOO_FEW}"
    assert panel.scope.text().startswith("From 5 random checks in the 30 tr sentences")
    dialog = quality_dialog(app)
    assert list(dialog.table.all_rows())[1][2:] == [f"{TOO_FEW}, n = 5"] * 3 + [""]
    app.press(dialog, "Drop the target")
    app.wait(lambda: panel.invitation.isVisible())


def test_a_sample_scores_the_arguments_that_were_on_screen_and_no_others(app, no_network, tmp_path):
    controller = opened(app, tmp_path, 4)
    dialog = quality_dialog(app)
    dialog.at_random.setChecked(True)
    app.press(dialog, "Draw and check")
    app.wait(lambda: controller.queue.filter.picked == "Audit 1")
    commands = app.view.pairs.commands
    for action in ("accept_pair", "arguments", "accept_pair", "other_side", "next_arguments", "accept_pair"):
        commands[action]()
    # They are on screen for the last pair too, but are hidden before it is accepted.
    for action in ("arguments", "accept_pair"):
        commands[action]()
    (audit,) = auditing.all_audits(app.view.project)
    arguments = audit.findings.shares["arguments"]
    assert (audit.checked, arguments.count, arguments.total) == (4, 1, 2)
