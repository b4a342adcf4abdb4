"""The four file uploaders, each with its file's options or error."""

from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from itss.datasets.tabular.upload import ParsedFile
from itss.exceptions import InvalidInputError
from itss.io import ENCODINGS, EncodingError, read_file
from itss.io.limits import MAX_FILE_MB
from itss.ui.messages import escape_markdown
from itss.ui.session import Session, get_session
from itss.ui.streamlit_compat import release_uploaded_file
from itss.ui.user_data import UploadError
from itss.ui.widgets import render_widget

SLOTS = {
    "target": ("Target", "The rows to cluster. This one file may also hold the source."),
    "source": ("Source (optional)", "An older, related set of rows, with at least a few labels."),
    "target_labels": ("Target labels", "One for each row. They only score the result."),
    "source_labels": ("Source labels", "One for each row, in the same order."),
}


def render_slots(session: Session) -> None:
    _render_slot(session, "target")
    _render_slot(session, "source")
    with st.expander("Labels in a file of their own"):
        _render_slot(session, "target_labels")
        _render_slot(session, "source_labels")


def _render_slot(session: Session, slot: str) -> None:
    # A new key after each file empties the widget, which would lose its file on a page change.
    key, (label, help) = f"upload_{slot}_file_{session.uploaded_file_counts[slot]}", SLOTS[slot]

    def handle_file() -> None:
        if isinstance(file := st.session_state[key], UploadedFile):
            session.uploaded_file_counts[slot] += 1
            release_uploaded_file(file.file_id)
            _load_file(slot, file.getvalue(), file.name)

    with st.container(key=f"upload_{slot}_slot", gap="xsmall"):
        options: dict[str, Any] = {"help": help, "max_upload_size": MAX_FILE_MB}
        st.file_uploader(label, key=key, on_change=handle_file, **options)
        if error := session.user_data.upload_errors.get(slot):
            _render_upload_error(slot, *error)
        if file := session.user_data.latest_upload.files.get(slot):
            _render_file(session, slot, file)


def _load_file(slot: str, content: bytes, name: str, **options: Any) -> None:
    session = get_session()
    try:
        file = ParsedFile(content, read_file(content, name, **options))
    except InvalidInputError as error:
        retry_content = content if isinstance(error, EncodingError) else None
        session.user_data.upload_errors[slot] = UploadError(str(error), name, retry_content)
    else:
        session.submit_upload(session.user_data.latest_upload.add_file(slot, file))


def _render_upload_error(slot: str, message: str, name: str, content: bytes | None) -> None:
    st.error(escape_markdown(f"“{name}” was not read. {message}"))
    if content:
        render_widget(
            st.selectbox,
            f"Encoding of {escape_markdown(name)}",
            f"upload_{slot}_retry",
            None,
            lambda new: _load_file(slot, content, name, encoding=new),
            options=ENCODINGS,
            format_func=ENCODINGS.__getitem__,
        )


def _render_file(session: Session, slot: str, file: ParsedFile) -> None:
    content, parsed = file
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        n_rows, n_columns = parsed.table.shape
        st.text(f"{parsed.name}: {n_rows:,} × {n_columns:,}", width="stretch")
        st.button(
            "Remove",
            key=f"upload_{slot}_remove",
            type="tertiary",
            icon=":material/close:",
            on_click=lambda: session.submit_upload(
                session.user_data.latest_upload.remove_file(slot)
            ),
        )
    if parsed.warning:
        st.warning(escape_markdown(parsed.warning))
    if lines := parsed.skipped_lines:
        expander = st.expander(f"{len(lines):,} {'lines' if lines[1:] else 'line'} left out")
        container = expander.container(height=240 if lines[8:] else "content", border=False)
        container.text("\n".join(map(str, lines)))

    def render_option(label: str, name: str, options: Any, **kwargs: Any) -> None:
        def reload_file(value: str) -> None:
            _load_file(slot, content, parsed.name, **{name: value})

        args = label, f"upload_{slot}_{name}", getattr(parsed, name), reload_file
        render_widget(st.selectbox, *args, options=options, **kwargs)

    if parsed.sheet and len(parsed.sheets) > 1:
        render_option("Sheet or variable", "sheet", parsed.sheets)
    if parsed.encoding:
        help = "If names look garbled in the first rows, choose another."
        render_option("Encoding", "encoding", ENCODINGS, format_func=ENCODINGS.get, help=help)
