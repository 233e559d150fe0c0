"""A TCP proxy on loopback that can start dropping all that is sent through it."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, port, source="127.0.0.1"):
        self.target, self.source = ("127.0.0.1", port), (source, 0)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.sockets = [self.listener]
        self.silenced = threading.Event()
        threading.Thread(target=self.accept, daemon=True).start()

    def go_silent(self):
        """Open connections never pass another byte, nor even their end. Nor do new ones."""
        self.silenced.set()

    def pass_new_connections(self):
        self.silenced = threading.Event()

    def close(self):
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def accept(self):
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                pair = [client, socket.create_connection(self.target, source_address=self.source)]
                self.sockets += pair
                for source, sink in [pair, pair[::-1]]:
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    arguments = (source, sink, self.silenced)
                    threading.Thread(target=forward, args=arguments, daemon=True).start()


def forward(source, sink, silenced):
    with suppress(OSError):
        while (data := source.recv(65536)) and not silenced.is_set():
            sink.sendall(data)
        if not silenced.is_set():
            sink.shutdown(socket.SHUT_WR)
