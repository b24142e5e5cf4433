"""Fights in bulk, and what they say about a rule set or an encounter."""

from woundbook.playtest.comparison import Comparison
from woundbook.playtest.exports import as_csv, as_data, as_html
from woundbook.playtest.lab import Lab
from woundbook.playtest.outlines import Result, as_text, outline
from woundbook.playtest.report import Report
from woundbook.playtest.sweep import Sweep

__all__ = [
    "Comparison",
    "Lab",
    "Report",
    "Result",
    "Sweep",
    "as_csv",
    "as_data",
    "as_html",
    "as_text",
    "outline",
]
