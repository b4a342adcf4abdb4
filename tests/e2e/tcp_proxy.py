"""A TCP proxy in front of the test server, whose connections can be cut like a lost network."""

import socket
import socketserver
from contextlib import contextmanager, suppress
from threading import Thread
from urllib.parse import urlsplit


def _copy_bytes(source, destination):
    with suppress(OSError):
        while chunk := source.recv(65536):
            destination.sendall(chunk)
    with suppress(OSError):
        destination.shutdown(socket.SHUT_RDWR)


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        if self.server.is_online:
            self.server.clients.append(self.request)
            with socket.create_connection(("127.0.0.1", self.server.upstream_port)) as upstream:
                Thread(target=_copy_bytes, args=(upstream, self.request), daemon=True).start()
                _copy_bytes(self.request, upstream)


class _Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream_port, self.clients, self.is_online = upstream_port, [], True
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    @contextmanager
    def cut_connections(self):
        self.is_online = False
        for client in self.clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)
        yield
        self.is_online = True


@contextmanager
def start_proxy(upstream_url):
    with _Proxy(urlsplit(upstream_url).port) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
