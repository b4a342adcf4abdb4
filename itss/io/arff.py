"""Read Weka's ARFF files."""

import re

import arff
import pandas as pd

from itss.exceptions import InvalidInputError
from itss.io.errors import translate_errors
from itss.io.limits import check_shape
from itss.io.number_parsing import cast_column
from itss.io.table_builder import deduplicate_names
from itss.io.table_file import SkippedLine, TableFile

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_TRAILING_COMMENT = re.compile(rf"({_QUOTED})|(?<=[\s}}])%.*")
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")


def is_arff(text: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*(@relation|@attribute)[ \t]", text[:100_000]))


def read_arff(text: str, file_name: str) -> TableFile:
    """Declare plain names and string types to liac-arff, which rejects dates and alters numbers."""
    lines, names, is_numeric, comments = [], [], [], []
    for line_number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if line.startswith("%"):
            comments.append(SkippedLine(line_number, "comment", line))
        elif "%" in line:
            line = _TRAILING_COMMENT.sub(r"\1", line).strip()
        if attribute := _ATTRIBUTE.fullmatch(line):
            name, kind = attribute.groups()
            names.append(re.sub(r"\\(.)", r"\1", name[1:-1]) if name[0] in "'\"" else name)
            is_numeric.append(kind.lower().startswith(("integer", "real", "numeric")))
            is_string = is_numeric[-1] or kind.lower().startswith("date")
            line = f"@attribute a{line_number} {'string' if is_string else kind}"
        lines.append("@relation r" if line[:9].lower() == "@relation" else line)
    check_shape(sum(line[:1] not in "%@" for line in lines), len(names))
    with translate_errors("ARFF"):
        try:
            dataset = arff.load(lines)
        except arff.ArffException as error:
            message = f"Line {error.line} is invalid ARFF or does not match the @attribute lines."
            raise InvalidInputError(f"{message} Correct or remove it.") from error
        cells = pd.DataFrame(dataset["data"], columns=deduplicate_names(names), dtype="str")
    table = cells.copy()
    for name, is_cast, (_, kind) in zip(cells, is_numeric, dataset["attributes"], strict=True):
        if is_cast or isinstance(kind, list):
            table[name] = cast_column(cells[name]) if is_cast else cells[name].astype("category")
    return TableFile(file_name, table, cells, skipped_lines=tuple(comments))
