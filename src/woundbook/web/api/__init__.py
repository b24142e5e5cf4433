"""The HTTP API. The pages send their lines and questions through these same routes."""
