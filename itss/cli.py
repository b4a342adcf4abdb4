"""The `itss` command."""

import argparse
import os
import socket
from importlib.metadata import version

from itss.paths import APP_DIRECTORY


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="itss",
        description="Open the ITSS-FPCM playground in a browser.",
        epilog="Other options go to Streamlit, such as --server.port 8600. Only this computer can "
        "connect, unless you give --server.address 0.0.0.0.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"itss {version('itss')}")
    parser.add_argument("--server.address", dest="address", help="the address to listen on")
    options, flags = parser.parse_known_args()
    # The address is not in config.toml, which hosts read too.
    address = options.address or os.environ.get("STREAMLIT_SERVER_ADDRESS", "localhost")
    flags += ["--server.address", address]
    printed_address = socket.gethostname() if address in ("0.0.0.0", "::") else address
    os.environ.setdefault("STREAMLIT_BROWSER_SERVER_ADDRESS", printed_address)

    from itss.ui.streamlit_compat import run_server  # slow to import, and --help does not need it

    run_server(APP_DIRECTORY / "app.py", flags)
