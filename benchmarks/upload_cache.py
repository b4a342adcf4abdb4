"""Whether a slider change reads or hashes a large upload again. Calls are counted, not timed."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator

from streamlit.testing.v1 import AppTest

from benchmarks.measurement import ResultRow, Workload
from benchmarks.reading import LARGE_ROW_COUNT, generate_csv
from itss.paths import APP_DIRECTORY
from itss.ui.session import Session

OMEGA_VALUES = (0.1, 0.3, 3, 10, 30)


def create_page(name: str, session: Session) -> AppTest:
    page = AppTest.from_file(APP_DIRECTORY / "pages" / f"{name}.py", default_timeout=120)
    page.session_state.session = session
    return page


def count_reads_and_hashes(function: Workload) -> str:
    calls: Counter[str] = Counter()
    threading.setprofile(lambda frame, event, _: calls.update([f"{event} {frame.f_code.co_name}"]))
    function()
    threading.setprofile(None)
    return f"read {calls['call read_file']}×, hashed {calls['call fingerprint']}×"


def run_benchmark() -> Iterator[ResultRow]:
    logging.disable(logging.WARNING)  # AppTest warns about each value set outside a script run
    session = Session(has_navigation=True)
    data_page, playground = create_page("data", session).run(), create_page("playground", session)

    def upload_file() -> None:
        content = generate_csv(LARGE_ROW_COUNT)
        data_page.file_uploader[0].set_value(("a.csv", content, "text/csv")).run()
        playground.run()

    def change_slider() -> None:
        for omega in OMEGA_VALUES:
            assert not playground.select_slider("omega").set_value(omega).run().exception

    upload_calls, slider_calls = map(count_reads_and_hashes, (upload_file, change_slider))
    label = f"{LARGE_ROW_COUNT:,} uploaded rows, then {len(OMEGA_VALUES)} slider changes"
    yield label, f"upload: {upload_calls}; changes: {slider_calls}", "once"
