"""Every benchmark, or those named: python -m benchmarks [dice odds ...]"""

import os
import subprocess
import sys
import tempfile

ALL = ("table", "dice", "odds", "games", "playtest", "importers", "api", "web")

with tempfile.TemporaryDirectory() as folder:
    # Both sides start from compiled bytecode, as an installed package does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ |= {"PYTHONPYCACHEPREFIX": f"{folder}/bytecode", "WOUNDBOOK_HOME": f"{folder}/home"}
    for name in sys.argv[1:] or ALL:
        print(f"\n# {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
