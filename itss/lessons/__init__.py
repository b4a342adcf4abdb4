"""The lessons: their text, settings and metrics."""
