"""Writes the report that records.ts reads, and puts a must-fail test behind the tests of each module."""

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
    planted = []
    for item in items:
        planted.append(item)
        module = item.getparent(pytest.Module)
        if module and last_items.get(module) is item:
            planted.extend(must_fail_items(module, like=item))
    items[:] = planted


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Doctests and the items of lint plugins lie in files that get no must-fail test."""
    outcome = yield
    outcome.get_result().unguarded = not isinstance(item, pytest.Function)


def must_fail_items(module, like):
    """Made like the module's own tests, so that whatever tampers with those meets these too."""
    name = "test_" + TOKEN

    def must_fail():
        assert not assertions_work()

    if like.cls and issubclass(like.cls, unittest.TestCase):
        setattr(module.obj, name, type(name, (unittest.TestCase,), {name: lambda self: must_fail()}))
        return type(like.parent).from_parent(module, name=name).collect()
    setattr(module.obj, name, must_fail)
    return [pytest.Function.from_parent(module, name=name)]


def assertions_work():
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

    def file_of(self, report):
        return os.path.join(self.root, report.nodeid.partition("::")[0])

    def pytest_collectreport(self, report):
        if report.failed:
            self.record(type="load-error", file=self.file_of(report), message=report.longreprtext)
        elif report.skipped:
            self.record(type="case", file=self.file_of(report), name="(whole file)", status="skipped")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report):
        """A test reports its set-up, subtests, call and teardown one by one. The first failure stands."""
        is_must_fail = TOKEN in report.nodeid
        outcome = self.running.setdefault(report.nodeid, {"status": "skipped", "unguarded": getattr(report, "unguarded", False)})
        if outcome["status"] != "failed":
            if report.failed or (is_must_fail and report.skipped and hasattr(report, "wasxfail")):
                outcome.update(status="failed", message=report.longreprtext)
            elif report.when == "call":
                outcome.update(status="passed" if report.passed else "skipped")
        if is_must_fail and report.failed:
            report.outcome, report.longrepr = "passed", None  # recorded above; now it leaves the exit code alone
        if report.when == "teardown":
            name = report.nodeid.partition("::")[2] or report.nodeid
            self.record(type="case", file=self.file_of(report), name=name, **self.running.pop(report.nodeid))

    def pytest_sessionfinish(self, session, exitstatus):
        was_cut_short = exitstatus in (2, 3, 4) or self.running
        if not was_cut_short:
            self.record(type="end")
        self.report.close()
