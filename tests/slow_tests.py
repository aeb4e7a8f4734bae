"""A pytest plugin. Slow tests run only with --all, and only tests that ask for an encoder can reach one."""

from tempfile import TemporaryDirectory

import pytest
from local_hub import closed_port, move_hub

# A test that uses any of these fixtures is slow without being marked.
ENCODER_FIXTURES = {"encoder", "second_encoder"}
SLOW_FIXTURES = ENCODER_FIXTURES | {"shared"}
LEFT_OUT = "slow: add --all to run it"


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="also run the slow tests, which download two encoders"
    )


# First, so that `-m slow` sees the marks.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow") and not config.getoption("all"):
            item.add_marker(pytest.mark.skip(reason=LEFT_OUT))


def pytest_terminal_summary(terminalreporter):
    if count := sum(LEFT_OUT in str(report.longrepr) for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(f"{count} slow tests were left out. Add --all to run them.")


# A hook and not a fixture, so that it also covers the fixtures of a whole module.
@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    if ENCODER_FIXTURES.intersection(item.fixturenames):
        return (yield)
    with TemporaryDirectory() as cache, closed_port() as port, pytest.MonkeyPatch.context() as patch:
        move_hub(patch, port, cache)
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and not ENCODER_FIXTURES.intersection(item.fixturenames):
        note = "This test ran offline with no encoder. If it needs one, give it the `encoder` fixture."
        report.sections.append(("No encoder", note))
    return report
