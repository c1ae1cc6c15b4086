"""Running the real program in a scratch project, with its time and peak memory."""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from phenoloom import Project

PROGRAM = str(Path(sys.executable).with_name("phenoloom"))
STOPWATCH = Path(__file__).with_name("stopwatch.py")


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*command, environment=None):
    """Run a command that must succeed."""
    words = list(map(str, command))
    with tempfile.NamedTemporaryFile("w+") as report:
        done = subprocess.run(
            [sys.executable, "-S", STOPWATCH, report.name, *words],
            capture_output=True,
            text=True,
            env=os.environ | (environment or {}),
        )
        if done.returncode:
            raise SystemExit(f"{' '.join(words[:4])} failed:\n{done.stderr}")
        return Measured(*map(float, report.read().split()), done.stdout)


def phenoloom(project, *arguments, environment=None):
    return measure(PROGRAM, *arguments, "--home", project.home, environment=environment)


@contextmanager
def scratch_project(folder=None):
    if os.environ.get("NEO4J_URI"):
        raise SystemExit("Benchmarks erase their graph: unset NEO4J_URI.")
    with tempfile.TemporaryDirectory(dir=folder) as home, Project(home) as project:
        try:
            project.address()
            yield project
        finally:
            project.close()
            project.server.stop()


def print_table(header, rows):
    for row in header, ["---"] * len(header), *rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
