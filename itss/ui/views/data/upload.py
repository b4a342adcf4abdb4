"""The Upload tab: the files, their column roles, and the resulting dataset."""

from itertools import islice

import pandas as pd
import streamlit as st

from itss.datasets.dataset import Dataset, InputRows
from itss.datasets.tabular.upload import Upload
from itss.experiments.runner import DEFAULT_N_CLUSTERS, resolve_n_clusters
from itss.experiments.settings import SETTING_SPECS
from itss.io import FORMATS
from itss.io.limits import MAX_ROWS
from itss.ui.messages import catch_input_errors, escape_markdown, render_error
from itss.ui.session import Session
from itss.ui.views.data.column_roles import render_roles
from itss.ui.views.data.file_slots import SLOTS, render_slots
from itss.ui.views.data.preview import render_heading, render_preview
from itss.ui.widgets import render_setting

PREVIEW_ROWS, PREVIEW_COLUMNS, MAX_LISTED_EXCLUSIONS = 50, 50, 5_000

INTRODUCTION = f"""
#### Cluster your own table

Each row is a point, with two or more columns of numbers. Any of these will do:

- **Two files:** a target to cluster, and an older source with some labels.
- **One file with a column** that says source or target.
- **One file with labels.** It is split at random into source and target.
- **One file without labels.** It is clustered alone.

The next step shows which columns were guessed, and lets you change them.

:gray[{FORMATS}, up to {MAX_ROWS:,} rows. Your files stay in this browser tab and in the server's
memory until you close the tab, and no other visitor sees them. The Samples tab has templates.]
"""


def render_upload_tab(session: Session) -> None:
    upload = session.user_data.latest_upload
    is_in_use = session.settings.data == "upload"
    left, right = st.columns(2, gap="medium")
    with left:
        if upload.merged:
            files_column, roles_column = st.columns(2, gap="medium")
            with files_column:
                render_slots(session)
            with roles_column:
                render_roles(upload.merged, upload.roles)
                # Without classes, nothing in the data gives the number of clusters.
                if is_in_use and upload.dataset and not upload.dataset.class_names:
                    count = session.settings.clusters or DEFAULT_N_CLUSTERS
                    render_setting("clusters", count, session.update_settings, "upload_clusters")
        else:
            render_slots(session)
            if upload.dataset:
                label = "Remove the experiment file's data"
                st.button(label, "upload_remove", on_click=session.submit_upload, args=(Upload(),))
            if replaced := session.user_data.replaced_upload:
                label = "Restore the upload that the experiment file replaced"
                st.button(label, "upload_restore", on_click=session.submit_upload, args=(replaced,))
        for file in (upload.files[slot].parsed for slot in SLOTS if slot in upload.files):
            with st.container(gap="xxsmall"):
                st.caption(f"The first rows of {escape_markdown(file.name)}")
                head = file.table.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
                st.dataframe(head, height=150, row_height=26, hide_index=True, placeholder="")
    with right:
        if upload.dataset:
            _render_dataset(session, upload.dataset, is_in_use)
        else:
            _render_next_step(session, upload)


def _render_dataset(session: Session, dataset: Dataset, is_in_use: bool) -> None:
    render_heading(dataset, "upload")
    with st.container():  # exists even when empty, so that the preview keeps its position
        if dataset.notes:
            st.info(escape_markdown(" ".join(dataset.notes)), icon=":material/info:")
        if is_in_use:
            with catch_input_errors():
                resolve_n_clusters(dataset, session.settings)
        if dataset.input_rows and dataset.input_rows.exclusion_reasons:
            _render_excluded_rows(dataset.input_rows)
    render_preview(dataset, reserved_height_rem=22)
    if dataset.n_source_classes:
        ratio = SETTING_SPECS["label_ratio"].format_value(session.settings.label_ratio)
        st.caption(f"Every label is shown here. The run has a label ratio of {ratio}.")


def _render_next_step(session: Session, upload: Upload) -> None:
    if upload.error_message:
        render_error(upload.error_message)
    elif upload.files:
        st.info("Now add the target: the rows to cluster.", icon=":material/upload:")
    else:
        st.markdown(INTRODUCTION)
    if session.user_data.upload.dataset:
        st.button(
            "Back to the last upload that worked",
            key="upload_back",
            icon=":material/undo:",
            on_click=lambda: session.submit_upload(session.user_data.upload),
        )


def _render_excluded_rows(rows: InputRows) -> None:
    with st.expander(f"Rows left out: {len(rows.exclusion_reasons):,}"):
        reasons = dict(islice(rows.exclusion_reasons.items(), MAX_LISTED_EXCLUSIONS))
        table = rows.table.iloc[list(reasons), :PREVIEW_COLUMNS]
        table = table.set_axis(pd.Index([row + 1 for row in reasons]))
        table.insert(0, "Why it is left out", list(reasons.values()), allow_duplicates=True)
        st.dataframe(table)
        caption = "Rows are counted from the first row of data, the target's file first."
        if len(reasons) < len(rows.exclusion_reasons):
            caption += f" These are the first {len(reasons):,}."
        st.caption(caption)
