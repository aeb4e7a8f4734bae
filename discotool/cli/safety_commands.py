"""The commands that check a project and manage its backups."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import closing

from discotool.corpus.progress import Progress
from discotool.project import checking
from discotool.project.file import backing_up
from discotool.project.file.opening import open_project
from discotool.project.reports import Report


def add_arguments(command: Callable[..., ArgumentParser]) -> None:
    command("check", "check a project for damage; the exit status is 1 if any is found", "project")
    parser = command("backup", "back a project up, or list or restore its backups", "project")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--list", action="store_true", help="list the backups, newest first")
    what.add_argument(
        "--restore", type=int, metavar="N", help="restore backup number N, as numbered by --list"
    )


def _check(a: Namespace, progress: Progress) -> Report:
    with closing(open_project(a.project)) as project:
        return checking.check(project, progress)


def _backup(a: Namespace, progress: Progress) -> Report:
    if a.list:
        return backing_up.describe(a.project)
    if a.restore is not None:
        return backing_up.restore(a.project, backing_up.numbered(a.project, a.restore))
    with closing(open_project(a.project)) as project:
        return backing_up.back_up(project, progress=progress)


COMMANDS = {"check": _check, "backup": _backup}
