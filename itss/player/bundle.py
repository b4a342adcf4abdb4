"""The player's JS, CSS and HTML as three strings."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

FRONTEND_DIRECTORY = Path(__file__).with_name("frontend")
_IMPORT = re.compile(r'^import \{(?![^}]*\sas\s)[\w$,\s]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_COMMENT_OR_STRING = re.compile(r"//[^\n]*|/\*.*?\*/|([\"'`])(?:\\.|(?!\1)[^\\])*\1", re.DOTALL)
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_KEYWORD = r"(?:(?:async\s+)?function|class|const|let|var)\b"
_DECLARATION = re.compile(rf"(?:^|;)\s*(?:export (?:default )?)?{_KEYWORD}[ *]*([\w$]+)", re.M)
_UNSUPPORTED_SYNTAX = {
    "top-level destructuring": r"\b(?:const|let|var)\s*=",
    "a top-level declaration of several names": r"\b(?:const|let|var)\b[^;]*,",
    "an export that is not a declaration": rf"\bexport\b(?! (?:default )?{_KEYWORD})",
}


def _find_top_level_names(file_name: str, source: str) -> list[str]:
    """Return the names that `source` declares, after its supported imports have been removed.

    The scan does not recognize regular expression literals, so these must not contain quotes or
    unbalanced brackets.
    """
    code = _COMMENT_OR_STRING.sub(" ", source)
    if re.search(r"\bimport\b", code):
        raise ValueError(f'{file_name}: every import must be `import {{ name }} from "./file.js";`')
    while _INNERMOST_BRACKETS.search(code):
        code = _INNERMOST_BRACKETS.sub("\n", code)
    for description, pattern in _UNSUPPORTED_SYNTAX.items():
        if re.search(pattern, code):
            raise ValueError(f"{file_name}: cannot bundle {description}.")
    return _DECLARATION.findall(code) + re.findall(r"\bexport (default)\b", code)


def bundle_modules(sources: dict[str, str]) -> str:
    """Join ES modules, given by file name, into one module with dependencies first.

    An inline script cannot import sibling files, so the modules share one scope. Raises ValueError
    for a repeated top-level name, a missing or circular import, or syntax that joining would break.
    """
    bodies = {file_name: _IMPORT.sub("", source) for file_name, source in sources.items()}
    imports = {file_name: _IMPORT.findall(source) for file_name, source in sources.items()}
    owners: dict[str, str] = {}
    for file_name, body in bodies.items():
        if missing := sorted(set(imports[file_name]) - sources.keys()):
            raise ValueError(f"{file_name} imports {missing[0]}, which does not exist.")
        for name in _find_top_level_names(file_name, body):
            if name in owners:
                raise ValueError(f"`{name}` is declared in both {owners[name]} and {file_name}.")
            owners[name] = file_name
    return "\n".join(bodies[file_name] for file_name in TopologicalSorter(imports).static_order())


JS = bundle_modules({p.name: p.read_text("utf-8") for p in sorted(FRONTEND_DIRECTORY.glob("*.js"))})
CSS = (FRONTEND_DIRECTORY / "player.css").read_text("utf-8")
HTML = (FRONTEND_DIRECTORY / "player.html").read_text("utf-8")
