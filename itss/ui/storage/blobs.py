"""Files and datasets as the text that browser storage holds."""

import base64
import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

# A tab's sessionStorage holds about 5 million characters. Larger content would not compress to fit.
MAX_BLOB_LENGTH = 5_000_000
MAX_CONTENT_BYTES = 20_000_000
OVERSIZE_ID = "oversize"


@dataclass
class BlobStore:
    """The blobs of the last snapshot. Each object is encoded once, and sent once."""

    texts: dict[str, str] = field(default_factory=dict)  # by blob ID
    sent_ids: set[str] = field(default_factory=set)
    # By id(object). The entry holds the object, so that its id() is not reused.
    _entries: dict[int, tuple[object, str]] = field(default_factory=dict)
    _used_keys: set[int] = field(default_factory=set)

    def add_object(self, source: object, encode: Callable[[], bytes | None]) -> str:
        """Return the blob ID of an immutable object. `encode` returns None if it is too large."""
        if id(source) not in self._entries:
            blob_id, content = OVERSIZE_ID, encode()
            if content is not None and len(content) <= MAX_CONTENT_BYTES:
                text = base64.b64encode(zlib.compress(content, level=1)).decode()
                if len(text) <= MAX_BLOB_LENGTH:
                    blob_id = hashlib.sha256(content).hexdigest()[:32]
                    self.texts[blob_id] = text
            self._entries[id(source)] = source, blob_id
        self._used_keys.add(id(source))
        return self._entries[id(source)][1]

    def mark_unsent(self) -> None:
        self.sent_ids = set()

    def flush_blobs(self) -> dict[str, str | None]:
        """Return the blobs added since the last flush, with the text of the unsent ones."""
        self._entries = {k: entry for k, entry in self._entries.items() if k in self._used_keys}
        ids = [blob_id for _, blob_id in self._entries.values()]
        self.texts = {blob_id: self.texts[blob_id] for blob_id in ids if blob_id in self.texts}
        blobs = {key: None if key in self.sent_ids else self.texts.get(key) for key in ids}
        self.sent_ids, self._used_keys = set(ids), set()
        return blobs


def decode_blob(text: Any) -> bytes:
    return zlib.decompressobj().decompress(base64.b64decode(text), MAX_CONTENT_BYTES)
