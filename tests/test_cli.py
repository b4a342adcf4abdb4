import socket
import subprocess
import sys

import pytest

from benchmarks.app_driver import find_free_port


@pytest.mark.parametrize(
    ("flag", "expected"), [("--version", "itss 0."), ("--help", "--server.port")]
)
def test_cli_prints_version_and_help(flag, expected):
    assert expected in subprocess.check_output([sys.executable, "-m", "itss", flag], text=True)


RECORD_NETWORK_ACCESS = """
import os, sys
from itss.cli import main

def record_access(event, args):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = args[0] if event == "socket.getaddrinfo" else args[1][0]
        if host not in ("0.0.0.0", "127.0.0.1", "localhost"):
            print("REQUEST", host, flush=True)
            os._exit(1)  # before the request is made

sys.addaudithook(record_access)
main()
"""


def test_class_command_makes_no_outside_request():
    flags = f"--server.address 0.0.0.0 --server.port {find_free_port()} --server.headless true"
    command = [sys.executable, "-u", "-c", RECORD_NETWORK_ACCESS, *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stdout if "URL" in line or "REQUEST" in line)
        finally:
            process.kill()
    assert f"URL: http://{socket.gethostname()}:" in line
