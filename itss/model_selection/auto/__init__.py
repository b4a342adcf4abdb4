"""Auto: choosing the transfer strength and the source offset without target labels."""
