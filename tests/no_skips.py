"""A pytest plugin, `-p no_skips`, that fails a run in which any test was skipped.

Only the outside cases may be left out, and only where there is no folder of them.
"""

import pytest


def _skipped(config):
    reports = config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    return [report.nodeid for report in reports if "set PARLOUR_CASES" not in str(report.longrepr)]


def pytest_sessionfinish(session):
    if session.exitstatus == pytest.ExitCode.OK and _skipped(session.config):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    for test in _skipped(config):
        terminalreporter.line(f"FAILED {test} - it was skipped", red=True)
