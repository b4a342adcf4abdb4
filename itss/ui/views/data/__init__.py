"""The Data page and its tabs."""
