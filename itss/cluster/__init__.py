"""The equations, the solver and the estimators."""
