"""Parameter sweeps, and the choice of parameters without target labels."""
