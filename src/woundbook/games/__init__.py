"""The games that come with Woundbook, a folder each. None imports another."""

SHIPPED = ("red", "cp2020", "sr4", "d20")
"""The order in which they are offered, ahead of any from other packages."""
