"""The campaign file, and the table that keeps its journal there."""
