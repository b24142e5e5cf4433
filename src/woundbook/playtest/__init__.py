"""Fights in bulk, and what they say about a rule set or an encounter."""

from woundbook.playtest.lab import Lab
from woundbook.playtest.results.comparison import Comparison
from woundbook.playtest.results.exports import Chart, as_csv, as_data, as_html, charts
from woundbook.playtest.results.outlines import Outline, Result, as_text, outline
from woundbook.playtest.results.report import Estimate, Report
from woundbook.playtest.results.sweep import Sweep

__all__ = [
    "Chart",
    "Comparison",
    "Estimate",
    "Lab",
    "Outline",
    "Report",
    "Result",
    "Sweep",
    "as_csv",
    "as_data",
    "as_html",
    "as_text",
    "charts",
    "outline",
]
