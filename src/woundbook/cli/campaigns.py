"""`woundbook campaigns`."""

import time
from pathlib import Path

import click

from woundbook.cli import options
from woundbook.cli.output import paint, show_json
from woundbook.engine import counted
from woundbook.errors import Refused
from woundbook.journal import folders
from woundbook.journal.table import Table


@click.command()
@options.as_json
def campaigns(as_json: bool) -> None:
    """List the campaigns in your data folder, the last played first."""
    found = [summary(path) for path in folders.campaigns()]
    if as_json:
        show_json({"campaigns": found})
        return
    width = max((len(campaign["name"]) for campaign in found), default=0)
    for campaign in found:
        name = paint(campaign["name"].ljust(width), "strong")
        click.echo(f"{name}  {campaign['played']}  {campaign['about']}")
    place = folders.home() / "campaigns"
    click.echo(paint(f"{counted(len(found), 'campaign')} in {place}", "faint"))


def summary(path: Path) -> dict[str, str]:
    try:
        with Table(path, create=False) as table:
            state = table.state
        about = f"{state.rules}, {counted(len(state.cast), 'character')}"
    except Refused as refusal:
        about = str(refusal)
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    return {"name": path.stem, "path": str(path), "played": played, "about": about}
