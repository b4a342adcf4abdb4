"""Detect the encoding of a text file and decode it."""

import chardet

from itss.io.errors import EncodingError

ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_be": "UTF-16 (big-endian)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp1252": "Western European (1252)",
    "big5": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (949)",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "mac_roman": "Western European (Mac)",
}
# chardet's names to keys of ENCODINGS. Each further candidate garbles more Windows-1252 files.
_CANDIDATES = {
    **dict.fromkeys(["ascii", "utf-8", "utf-8-sig"], "utf_8"),
    **dict.fromkeys(["utf-16", "utf-16-le"], "utf_16"),
    **{"utf-16-be": "utf_16_be", "cp1252": "cp1252", "gb18030": "gb18030"},
}


def decode_text(content: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text without a byte order mark, and `encoding` or else the detected one."""
    if not encoding:
        detected = chardet.detect(
            content,
            max_bytes=len(content) or 1,
            include_encodings=_CANDIDATES,
            no_match_encoding=None,
            compat_names=False,
            prefer_superset=False,
        )["encoding"]
        if detected is None:
            cause = "The file is not a table in a supported format or encoding."
            raise EncodingError(f"{cause} Choose its encoding, or save it as CSV in UTF-8.")
        encoding = _CANDIDATES[detected]
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError) as error:
        cause = f"The file is not {ENCODINGS.get(encoding, encoding)} text."
        raise EncodingError(f"{cause} Choose another encoding, or save it in UTF-8.") from error
