import shlex
import signal
import subprocess

import pytest

# A shell starts background jobs with Ctrl-C ignored, and some of these tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def command():
    """Runs the installed `stackloop`."""

    def run(words, stdin=""):
        words = ["stackloop", *shlex.split(words)]
        return subprocess.run(words, input=stdin, capture_output=True, text=True, check=False)

    return run
