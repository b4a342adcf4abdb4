"""From settings to runs, and from runs to scores and summaries."""
