"""Coverage-guided fuzzing, given atheris: python -m tests.fuzz TARGET -max_total_time=60"""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["woundbook"]):
    from tests.fuzz.targets import TARGETS
    from woundbook import Refused

    target, samples = TARGETS[sys.argv[1]]
    corpus = samples()


def attempt(data):
    with suppress(Refused):
        target(data)


with tempfile.TemporaryDirectory() as folder:
    os.environ["WOUNDBOOK_HOME"] = str(Path(folder, "home"))
    for number, sample in enumerate(corpus):
        Path(folder, str(number)).write_bytes(sample)
    atheris.Setup([sys.argv[0], folder, "-timeout=20", *sys.argv[2:]], attempt)
    atheris.Fuzz()
