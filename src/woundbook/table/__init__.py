"""Play: the table language, the roster, prompts, and who may see what."""
