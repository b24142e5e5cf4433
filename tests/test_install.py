"""Installed away from the checkout, the package has all that it needs to play each demo."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from woundbook import shelf

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, unpacked. It shadows the checkout, and borrows this environment's libraries."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, folder / "site"], check=True)
    return folder / "site"


def python(installed, *arguments, stdin=""):
    environment = os.environ | {"PYTHONPATH": str(installed)}
    options = {"cwd": installed.parent, "env": environment, "encoding": "utf-8"}
    return subprocess.check_output([sys.executable, *arguments], input=stdin, **options)


@pytest.mark.parametrize("game", shelf.game_names())
def test_the_wheel_plays_the_demo(installed, game):
    where = python(installed, "-c", "import woundbook; print(woundbook.__file__)")
    assert where.startswith(str(installed))
    assert "round 1" in python(installed, "-m", "woundbook", "play", "--demo", game)
    after = python(installed, "-m", "woundbook", "do", f"{game}-demo", "next", "--json")
    assert json.loads(after)["turn"]


def test_the_wheel_has_every_file_of_the_package(installed):
    def files(folder):
        found = (path for path in (folder / "woundbook").rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}

    assert files(installed) == files(ROOT / "src")
