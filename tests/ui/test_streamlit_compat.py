"""These tests fail if a Streamlit release moves an internal that itss uses."""

import pytest
from streamlit.elements.lib import streamlit_plotly_theme
from streamlit.testing.v1 import AppTest

from itss.paths import APP_DIRECTORY
from itss.ui.streamlit_compat import THEME_TEXT_COLOR, run_server


def _release_stored_file():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx
    from streamlit.runtime.uploaded_file_manager import UploadedFileRec

    from itss.ui.streamlit_compat import release_uploaded_file

    context, file_ids = get_script_run_ctx(), ["released", "kept"]
    manager = context.uploaded_file_mgr
    for file_id in file_ids:
        manager.add_file(context.session_id, UploadedFileRec(file_id, "a.csv", "text/csv", b"1"))
    release_uploaded_file("released")
    st.session_state.file_ids = [
        file.file_id for file in manager.get_files(context.session_id, file_ids)
    ]


def test_theme_text_color_equals_streamlit_placeholder():
    assert THEME_TEXT_COLOR == streamlit_plotly_theme.BODY_TEXT


def test_release_uploaded_file_removes_file_from_manager():
    page = AppTest.from_function(_release_stored_file, default_timeout=60).run()
    assert not page.exception
    assert page.session_state.file_ids == ["kept"]


def test_run_server_passes_flags_to_streamlit_run_command(capsys):
    with pytest.raises(SystemExit) as exit_info:
        run_server(APP_DIRECTORY / "app.py", ["--help"])
    assert exit_info.value.code == 0
    output = capsys.readouterr().out
    assert "Usage: itss run" in output
    assert "--server.port" in output
