"""From a user's tables to a Dataset: merge them, assign column roles, and build."""
