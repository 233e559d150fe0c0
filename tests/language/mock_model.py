"""A scripted model that sees only its prompts, and an endpoint for it on loopback."""

import json
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def listed_move(prompt):
    """One of the prompt's legal moves, and always the same for one position."""
    moves = re.search(r"(?m)^Legal moves: (.*)$", prompt)[1].split(", ")
    position = re.search(r"(?m)^Position: (.*)$", prompt)[1]
    return moves[zlib.crc32(position.encode()) % len(moves)]


def completion(content, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return 200, {}, json.dumps({"choices": [choice], "usage": usage})


def good(request):
    return completion(f"Let me see.\nAnswer: {listed_move(request['messages'][0]['content'])}")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request |= {"path": self.path, "authorization": self.headers["Authorization"]}
        self.server.requests.append(request)
        if answer := self.server.answer(request):
            status, headers, body = answer
            self.send_response(status)
            for name, value in ({"Content-Length": len(body.encode())} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class Endpoint(ThreadingHTTPServer):
    """`answer` gives a request's status, headers and body, or None to hang up."""

    request_queue_size = 256

    def __init__(self, answer=good, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.answer, self.requests = answer, []
        self.address = f"127.0.0.1:{self.server_port}"
        self.url = f"http{'s' if tls else ''}://{self.address}/v1"
        self.agent = f"chat:url={self.url},model=mock,legal_moves=true"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
