"""The games that come with Woundbook, a folder each. None imports another."""
