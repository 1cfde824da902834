"""Reports the results of unittest's runner, which Django's also uses, and adds a canary test."""

import os
import sys
import traceback
import unittest

from troupe_record import ONLY, TOKEN, is_watched, leave_harness, list_probes, raises, record

STATUSES = {
    "addSuccess": "passed", "addSkip": "skipped", "addExpectedFailure": "skipped",
    "addFailure": "failed", "addError": "failed", "addUnexpectedSuccess": "failed", "addSubTest": "failed",
}


def install():
    watch_runner(unittest.TextTestRunner)
    # A subclass, such as xmlrunner's, may have a `run` that never calls its parent's.
    unittest.TextTestRunner.__init_subclass__ = classmethod(watch_runner)


def watch_runner(cls, **_):
    run = vars(cls).get("run")
    if not run:
        return

    def run_with_report(runner, suite, *args, **options):
        if not is_watched():
            return run(runner, suite, *args, **options)
        environment = {name: os.environ.get(name, "") for name in ("PATH", "PYTHONPATH", "PYTEST_PLUGINS")}
        leave_harness()
        record(type="start")
        runner.failfast = False
        if ONLY:
            keep_chosen(suite)
        result = run(runner, WatchedSuite(suite), *args, **options)
        if not result.shouldStop:
            record(type="end")
        os.environ.update(environment)  # a script may run several suites
        return result

    cls.run = run_with_report


def keep_chosen(suite):
    for test in list(getattr(suite, "_tests", [])):
        if isinstance(test, unittest.TestSuite):
            keep_chosen(test)
        elif find_file(test) not in ONLY + [None]:
            suite._tests.remove(test)


class WatchedSuite:
    """Runs a suite with a result whose methods also write the report, and then runs the canary test."""

    def __init__(self, suite):
        self.suite = suite
        self.outcomes = {}
        self.classes = {unittest.TestCase}

    def __getattr__(self, name):
        return getattr(self.suite, name)

    def __call__(self, result):
        for method, status in STATUSES.items():
            setattr(result, method, self.watch(getattr(result, method), status))
        self.suite(result)
        self.create_canary()(result)
        for entry in self.outcomes.values():
            record(**entry)

    def watch(self, method, status):
        def add(test, *details):
            is_passing_subtest = details and details[-1] is None
            if not is_passing_subtest:
                whole = test.test_case if isinstance(test, unittest.case._SubTest) else test
                self.note(whole, status, details[-1] if details else "")
            if TOKEN not in test.id():  # the exit code must ignore the canary test
                method(test, *details)

        return add

    def note(self, test, status, error):
        """Merges a test's subtests and teardown into one record. The first failure wins."""
        if self.outcomes.get(test.id(), {}).get("status") == "failed":
            return
        entry = {"type": "case", "file": find_file(test), "message": describe(error)}
        if type(test).__name__ == "_FailedTest":
            entry.update(type="load-error", status=status)
        else:
            entry.update(name=get_name(test), status=status, group=str(os.getpid()))
        if isinstance(test, unittest.TestCase):
            self.classes.add(type(test))
        self.outcomes[test.id()] = entry

    def create_canary(self):
        def run_canary(_):
            cases = [object.__new__(cls) for cls in self.classes]
            for case in cases:
                unittest.TestCase.__init__(case)
            if all(raises(probe, arguments) for case in cases for probe, arguments in list_probes(case)):
                raise AssertionError("This test must fail.")

        name = "test_" + TOKEN
        return type(name, (unittest.TestCase,), {name: run_canary})(name)


def get_name(test):
    """Names a test as pytest does. A doctest, or an error in a class's set-up, has only an id."""
    method = getattr(test, "_testMethodName", "runTest")
    return test.id() if method == "runTest" else type(test).__name__ + "::" + method


def find_file(test):
    if type(test).__module__ == "unittest.loader":  # stands for a module that failed or was skipped
        relative = test._testMethodName.replace(".", "/") + ".py"
        paths = [os.path.join(folder, relative) for folder in sys.path]
        return next((os.path.realpath(path) for path in paths if os.path.isfile(path)), None)
    path = getattr(sys.modules.get(type(test).__module__), "__file__", None)
    return path and os.path.realpath(path)


def describe(error):
    if not isinstance(error, tuple):
        return str(error)
    parts = traceback.format_exception(*error)
    return "".join(part for part in parts if "/unittest/" not in part.partition("\n")[0])
