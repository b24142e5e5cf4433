"""The two house rules are examples to copy, so they may use nothing that a user's cannot."""

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.support import woundbook
from woundbook.games import sr4

FOLDER = Path(sr4.__file__).parent
PUBLIC = ("woundbook.engine", "woundbook.dice", "woundbook.games.sr4")


@pytest.mark.parametrize("name", ["severe_wounds", "hit_locations"])
def test_only_exported_names_are_used(name):
    used = set()
    for node in ast.walk(ast.parse((FOLDER / f"{name}.py").read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("woundbook"):
            used |= {(node.module, alias.name) for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "sr4":
            used.add((sr4.__name__, node.attr))
    exported = {(module, name) for module in PUBLIC for name in import_module(module).__all__}
    errors = {("woundbook.errors", "Illegal"), ("woundbook.errors", "Invalid")}
    assert used - exported - errors == {("woundbook.games", "sr4")}


def test_the_base_game_loads_neither():
    code = "import sys, woundbook.games.sr4; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "sr4.monitors" in loaded
    assert "severe_wounds" not in loaded
    assert "hit_locations" not in loaded


def test_a_changed_copy_works_as_a_users_own(tmp_path):
    text = (FOLDER / "severe_wounds.py").read_text("utf-8")
    copy = tmp_path / "grim.py"
    grim = text.replace('"severe-wounds"', '"grim"').replace("half(harm.boxes)", "harm.boxes")
    copy.write_text(grim, "utf-8")
    script = "rules sr4 +grim +hit-locations; add A; damage A 5P [hits=2]; expect A severe_wounds=5"
    done = woundbook("run", "-", "--load", copy, stdin=script)
    assert done.returncode == 0, done.stderr
