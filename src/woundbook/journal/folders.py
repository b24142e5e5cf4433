"""Where a user's campaigns and house rules are kept."""

import os
import re
from itertools import count
from pathlib import Path

from woundbook.errors import Invalid

SUFFIX = ".woundbook"
CAMPAIGN_NAME = re.compile(r"\w(?:[\w '-]{0,58}\w)?")
MAX_NAME_BYTES = 230
"""File systems allow 255, and SQLite adds to the name of its journal."""


def home() -> Path:
    """The user's data folder, unless WOUNDBOOK_HOME names another."""
    if chosen := os.environ.get("WOUNDBOOK_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("woundbook", appauthor=False)


def house_rules_folder() -> Path:
    return home() / "house-rules"


def campaigns() -> list[Path]:
    """The last one played comes first."""
    found = (home() / "campaigns").glob(f"*{SUFFIX}")
    return sorted(found, key=lambda path: -path.stat().st_mtime)


def named_campaign(name: str) -> Path:
    """Always inside the data folder, whatever the name."""
    if not CAMPAIGN_NAME.fullmatch(name) or len(name.encode()) > MAX_NAME_BYTES:
        raise Invalid("a campaign's name is up to 60 letters, digits, spaces and hyphens")
    same = (path for path in campaigns() if path.stem.casefold() == name.casefold())
    return next(same, home() / "campaigns" / f"{name}{SUFFIX}")


def unused_name(name: str) -> str:
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(name for name in names if not named_campaign(name).exists())


def campaign_path(name_or_path: str | os.PathLike[str]) -> Path:
    """Text with no dot or slash is a name, unless a file here has it."""
    if (
        isinstance(name_or_path, str)
        and not re.search(r"[./\\]", name_or_path)
        and not os.path.isfile(name_or_path)  # noqa: PTH113 (Path.is_file raises on a long name)
    ):
        return named_campaign(name_or_path)
    return Path(name_or_path).expanduser()
