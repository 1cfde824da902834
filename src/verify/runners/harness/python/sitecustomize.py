"""Loaded by every Python process of a test command, to report the results of pytest and unittest."""

import importlib.machinery
import importlib.util
import os
import sys

import troupe_record
import troupe_unittest

if not troupe_record.is_watched():
    os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, [os.environ.get("PYTEST_PLUGINS"), troupe_record.TOKEN]))
troupe_unittest.install()

# This file hides the environment's own sitecustomize, if it has one.
hidden = importlib.machinery.PathFinder.find_spec(__name__, [path for path in sys.path if troupe_record.TOKEN not in path])
if hidden:
    hidden.loader.exec_module(importlib.util.module_from_spec(hidden))
