"""Fights in bulk, and what they say about a rule set or an encounter.

The `lab` sets up a `scenario`, one for each point on a sweep's `axes`, and cuts its fights into
`jobs`, which run here or on `workers`. A job is played by `fighting` in the arena of `bulk`, and
the tallies add up to `results`. Apart from all that, `starter` helps to write a house rule.
"""

from woundbook.playtest.lab import Lab
from woundbook.playtest.results.comparison import Comparison
from woundbook.playtest.results.exports import Chart, as_csv, as_data, as_html, charts
from woundbook.playtest.results.findings import Result
from woundbook.playtest.results.outlines import FATES, Outline, outline
from woundbook.playtest.results.report import AVERAGES, MEASURES, Estimate, Report, subject, written
from woundbook.playtest.results.sweep import Sweep
from woundbook.playtest.results.terminal import as_text
from woundbook.playtest.scenario import Sequel, played, set_up
from woundbook.playtest.workers import cores, pool

__all__ = [
    "AVERAGES",
    "FATES",
    "MEASURES",
    "Chart",
    "Comparison",
    "Estimate",
    "Lab",
    "Outline",
    "Report",
    "Result",
    "Sequel",
    "Sweep",
    "as_csv",
    "as_data",
    "as_html",
    "as_text",
    "charts",
    "cores",
    "outline",
    "played",
    "pool",
    "set_up",
    "subject",
    "written",
]
