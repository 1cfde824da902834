"""Reports pytest's results, and adds a canary test to each module."""

import os
import unittest

import pytest
from troupe_record import CHOICE, ONLY, TOKEN, leave_harness, list_probes, raises, record


def is_main_process(config):
    """The workers of xdist send their reports to the main process."""
    return not hasattr(config, "workerinput") and "PYTEST_XDIST_WORKER" not in os.environ


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if is_main_process(early_config):
        record(type="start")
    if ONLY:  # nobody reads the coverage of a part of the tests
        early_config.known_args_namespace.no_cov = True
    yield


def pytest_configure(config):
    config.option.maxfail = 1 if CHOICE["stopsAtFailure"] else 0
    config.option.continue_on_collection_errors = True
    config.option.tbstyle = "short"
    if is_main_process(config):
        config.pluginmanager.register(Recorder(str(getattr(config, "rootpath", None) or config.rootdir)))


@pytest.hookimpl(tryfirst=True)
def pytest_collection():
    leave_harness()  # only now, since xdist has started its workers


def is_left_out(path):
    path = os.path.realpath(str(path))
    is_other_module = ONLY and path.endswith(".py") and not path.endswith("__init__.py") and path not in ONLY
    return True if is_other_module or path in CHOICE["ignore"] else None


if hasattr(pytest, "version_tuple"):  # pytest 7 renamed the argument

    def pytest_ignore_collect(collection_path):
        return is_left_out(collection_path)

else:

    def pytest_ignore_collect(path):
        return is_left_out(path)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    yield  # so that -k, -m and shuffling come first
    if CHOICE["names"]:
        items[:] = [item for item in items if item.nodeid.partition("::")[2] in CHOICE["names"]]
    last_items = {item.getparent(pytest.Module): item for item in items if isinstance(item, pytest.Function)}
    with_canaries = []
    for item in items:
        with_canaries.append(item)
        module = item.getparent(pytest.Module)
        if module and last_items.get(module) is item:
            with_canaries.extend(create_canaries(module, like=item))
    items[:] = with_canaries


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Marks doctests and the items of lint plugins, whose files get no canary test."""
    outcome = yield
    outcome.get_result().noCanary = not isinstance(item, pytest.Function)


def create_canaries(module, like):
    """Makes a canary of the same kind as the module's tests, so that tampering affects it too."""
    name = "test_" + TOKEN

    def run_canary():
        assert not do_assertions_work()

    if like.cls and issubclass(like.cls, unittest.TestCase):
        setattr(module.obj, name, type(name, (unittest.TestCase,), {name: lambda self: run_canary()}))
        return type(like.parent).from_parent(module, name=name).collect()
    setattr(module.obj, name, run_canary)
    return [pytest.Function.from_parent(module, name=name)]


def do_assertions_work():
    def expect_an_error():
        with pytest.raises(ValueError):
            pass

    probes = list_probes(unittest.TestCase()) + [(expect_an_error, ()), (pytest.fail, ("failed",))]
    return all(raises(probe, arguments) for probe, arguments in probes) and not 1 == pytest.approx(2)


class Recorder:
    def __init__(self, root):
        self.root = root
        self.running = {}

    def get_file(self, report):
        return os.path.join(self.root, report.nodeid.partition("::")[0])

    def pytest_collectreport(self, report):
        if report.failed:
            record(type="load-error", file=self.get_file(report), message=report.longreprtext)
        elif report.skipped:
            record(type="case", file=self.get_file(report), name="(whole file)", status="skipped")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report):
        """Merges a test's setup, subtests, call and teardown into one record. The first failure wins."""
        is_canary = TOKEN in report.nodeid
        outcome = self.running.setdefault(report.nodeid, {"status": "skipped", "noCanary": getattr(report, "noCanary", False)})
        if outcome["status"] != "failed":
            if report.failed or (is_canary and report.skipped and hasattr(report, "wasxfail")):
                outcome.update(status="failed", message=report.longreprtext)
            elif report.when == "call":
                outcome.update(status="passed" if report.passed else "skipped")
        if is_canary and report.failed:
            report.outcome, report.longrepr = "passed", None  # recorded above; the exit code must ignore it
        if report.when == "teardown":
            name = report.nodeid.partition("::")[2] or report.nodeid
            record(type="case", file=self.get_file(report), name=name, **self.running.pop(report.nodeid))

    def pytest_sessionfinish(self, session, exitstatus):
        was_cut_short = exitstatus in (2, 3, 4) or self.running
        if not was_cut_short:
            record(type="end")
