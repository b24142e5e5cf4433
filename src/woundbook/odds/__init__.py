"""Exact and simulated odds, from the same rules that run the table. It knows no game."""
