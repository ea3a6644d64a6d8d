"""The tests run against the installed package. `PUZZLE` is the command line to hold it against."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def puzzle():
    def run(*arguments, stdin=None):
        command = [os.environ.get("PUZZLE", ROOT / "target/debug/puzzle"), *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False).stdout

    return run


@pytest.fixture(scope="session")
def puzzle_json(puzzle):
    def run(*arguments, stdin=None):
        objects = [json.loads(line) for line in puzzle(*arguments, "--format", "json", stdin=stdin).splitlines()]
        assert objects, arguments
        return [{key: value for key, value in each.items() if key != "file"} for each in objects]

    return run
