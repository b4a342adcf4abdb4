"""Start the app with `itss`, or with `streamlit run app.py`."""

from itss.ui.navigation import run_app

run_app()
