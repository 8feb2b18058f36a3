import shlex
import subprocess

import pytest


@pytest.fixture
def command():
    """Runs the installed `stackloop`."""

    def run(words, stdin=""):
        words = ["stackloop", *shlex.split(words)]
        return subprocess.run(words, input=stdin, capture_output=True, text=True, check=False)

    return run
