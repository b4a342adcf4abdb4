"""Keeping a session in its tab's browser storage, so that a reload or a restart loses nothing."""
