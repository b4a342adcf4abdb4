"""The player: Python builds a payload, and the scripts in frontend/ draw it."""
