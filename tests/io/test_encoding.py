"""Detected and explicit text encodings."""

import pytest

from itss.exceptions import InvalidInputError
from itss.io import ENCODINGS, read_file
from tests.io.helpers import BODY, EXPECTED_ROWS


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16", "gb18030"])
def test_decode_text_strips_byte_order_mark(encoding):
    bom = "" if encoding == "utf_16" else "\ufeff"  # that codec adds its own
    table = read_file(f"{bom}{BODY}".encode(encoding), "a").table
    assert table.to_numpy().tolist() == EXPECTED_ROWS


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf_8", ["花萼长度", "Größe"]),
        ("utf_16", ["花萼长度", "Größe"]),
        ("gb18030", ["花萼长度", "花萼宽度"]),
        ("cp1252", ["Länge des Blattes", "Qualité"]),
    ],
)
def test_decode_text_detects_and_reports_encoding(encoding, names):
    result = read_file(f"{','.join(names)}\n{BODY}".encode(encoding), "data.csv")
    assert (list(result.table), result.encoding) == (names, encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_decode_text_uses_explicit_encoding(encoding):
    content = f"x,§±°\n{BODY}".encode(encoding)
    assert list(read_file(content, "data.csv", encoding=encoding).table) == ["x", "§±°"]


def test_decode_text_rejects_wrong_encoding():
    with pytest.raises(InvalidInputError, match="not UTF-8 text"):
        read_file(f"é,è\n{BODY}".encode("cp1252"), "data.csv", encoding="utf_8")


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("label", ["été", "−", "µm", "男", "Größe", "😀"])
def test_decode_text_never_garbles_utf8(bom, label):
    table = read_file(f"{bom}x;label\n52.5;{label}\n17.7;{label}\n".encode(), "a").table
    assert table.to_dict("list") == {"x": [52.5, 17.7], "label": [label, label]}


def test_decode_text_examines_whole_file():
    content = ("x,label\n" + "1.5,a\n" * 50_000 + "2.5,été\n").encode()
    assert read_file(content, "a").table["label"].iloc[-1] == "été"


@pytest.mark.parametrize(
    ("codec", "encoding"),
    [
        ("utf-16-le", "utf_16"),
        ("utf-16-le", None),
        ("utf-16-be", None),
        ("utf-8-sig", "utf-8-sig"),
        ("utf-8-sig", "utf_8"),
        ("utf-8", "utf-8-sig"),
        ("latin-1", "latin-1"),
    ],
)
def test_decode_text_reports_encoding_that_reads_file_again(codec, encoding):
    content = f"é,y\n{BODY}".encode(codec)
    result = read_file(content, "a", encoding=encoding)
    assert list(result.table) == ["é", "y"]
    assert read_file(content, "a", encoding=result.encoding).table.equals(result.table)
