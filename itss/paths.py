"""The locations of the app's own files, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

APP_DIRECTORY = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLE_DIRECTORY = APP_DIRECTORY / "sample_data"
