"""The formats in which a run leaves the app: links, experiment files, tables, scripts, replays."""
