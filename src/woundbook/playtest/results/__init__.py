"""What playtests found: as data, as words and tables, and as charts and files."""
