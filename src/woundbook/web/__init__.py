"""The table in a browser, and its HTTP API. Nothing here knows a particular game."""
