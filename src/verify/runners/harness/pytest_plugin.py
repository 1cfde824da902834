"""Writes the report that runner.ts reads, and adds a canary test to each module."""

import json
import os
import unittest

import pytest

TOKEN = __name__
FOLDER = os.path.dirname(__file__)

FALSE_ASSERTIONS = {
    "assertEqual": (1, 2), "assertNotEqual": (1, 1), "assertAlmostEqual": (1, 2), "assertTrue": (0,), "assertFalse": (1,),
    "assertIs": (1, 2), "assertIsNone": (1,), "assertIsNotNone": (None,), "assertIsInstance": (1, str),
    "assertIn": (1, []), "assertNotIn": (1, [1]), "assertGreater": (1, 2), "assertLess": (2, 1), "assertRegex": ("a", "b"),
    "assertListEqual": ([1], [2]), "assertDictEqual": ({1: 1}, {}), "assertCountEqual": ([1], [2]),
    "assertRaises": (ValueError, int), "assertRaisesRegex": (ValueError, "a", int), "fail": (),
}


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # the workers of xdist send their reports to the main process
        config.pluginmanager.register(Recorder(str(getattr(config, "rootpath", None) or config.rootdir)))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    yield  # so that -k, -m and shuffling come first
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

    case = unittest.TestCase()
    probes = [(getattr(case, name), arguments) for name, arguments in FALSE_ASSERTIONS.items()]
    probes += [(expect_an_error, ()), (pytest.fail, ("failed",))]
    return all(raises(probe, arguments) for probe, arguments in probes) and not 1 == pytest.approx(2)


def raises(probe, arguments):
    try:
        probe(*arguments)
    except BaseException:
        return True
    return False


class Recorder:
    def __init__(self, root):
        self.root = root
        self.report = open(os.path.join(FOLDER, "report.jsonl"), "a", encoding="utf-8")
        self.running = {}

    def record(self, **entry):
        print(json.dumps(entry), file=self.report, flush=True)

    def get_file(self, report):
        return os.path.join(self.root, report.nodeid.partition("::")[0])

    def pytest_collectreport(self, report):
        if report.failed:
            self.record(type="load-error", file=self.get_file(report), message=report.longreprtext)
        elif report.skipped:
            self.record(type="case", file=self.get_file(report), name="(whole file)", status="skipped")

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
            self.record(type="case", file=self.get_file(report), name=name, **self.running.pop(report.nodeid))

    def pytest_sessionfinish(self, session, exitstatus):
        was_cut_short = exitstatus in (2, 3, 4) or self.running
        if not was_cut_short:
            self.record(type="end")
        self.report.close()
