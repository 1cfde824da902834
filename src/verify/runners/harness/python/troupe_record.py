"""What the hooks for pytest and unittest share: the report that runner.ts reads, and the canary's probes."""

import atexit
import json
import os

FOLDER = os.path.dirname(os.path.dirname(__file__))
TOKEN = os.path.basename(FOLDER)

with open(os.path.join(FOLDER, "choice.json"), encoding="utf-8") as file:
    CHOICE = json.load(file)
ONLY = [path for path in CHOICE["only"] if path.endswith(".py")]
report = None

FALSE_ASSERTIONS = {
    "assertEqual": (1, 2), "assertNotEqual": (1, 1), "assertAlmostEqual": (1, 2), "assertTrue": (0,), "assertFalse": (1,),
    "assertIs": (1, 2), "assertIsNone": (1,), "assertIsNotNone": (None,), "assertIsInstance": (1, str),
    "assertIn": (1, []), "assertNotIn": (1, [1]), "assertGreater": (1, 2), "assertLess": (2, 1), "assertRegex": ("a", "b"),
    "assertListEqual": ([1], [2]), "assertDictEqual": ({1: 1}, {}), "assertCountEqual": ([1], [2]),
    "assertRaises": (ValueError, int), "assertRaisesRegex": (ValueError, "a", int), "fail": (),
}


def record(**entry):
    """Appends one line to the report. It stays open, since a test may replace the file system."""
    global report
    if report is None:
        report = open(os.path.join(FOLDER, "report.jsonl"), "a", encoding="utf-8")
        atexit.register(report.close)
    print(json.dumps(entry), file=report, flush=True)


def leave_harness():
    """Takes the harness out of the environment, so that what the tests start runs without it."""
    for name, separator in (("PATH", ":"), ("PYTHONPATH", ":"), ("PYTEST_PLUGINS", ",")):
        rest = [part for part in os.environ.pop(name, "").split(separator) if part and TOKEN not in part]
        if rest:
            os.environ[name] = separator.join(rest)


def is_watched():
    """False once a runner has started, so that the runs which its tests make are not reported."""
    return TOKEN in os.environ.get("PYTEST_PLUGINS", "")


def list_probes(case):
    return [(getattr(case, name), arguments) for name, arguments in FALSE_ASSERTIONS.items()]


def raises(probe, arguments):
    try:
        probe(*arguments)
    except BaseException:
        return True
    return False
