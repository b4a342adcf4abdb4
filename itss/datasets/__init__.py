"""Datasets: generated, drawn, bundled, or built from a user's tables."""
