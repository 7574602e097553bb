"""A scripted OpenAI-compatible server on loopback. It shows that the plumbing works, and nothing about quality."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CUT = object()


class Server(ThreadingHTTPServer):
    """`respond(body)` returns an assistant message, a `(status, headers, text)` tuple, or CUT to drop the line."""

    request_queue_size = 256
    daemon_threads = True

    def __init__(self, respond=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.requests = respond, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that has timed out or been killed is no news."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body["messages"])
        answer = self.server.respond(body)
        if answer is CUT:
            self.close_connection = True
            return
        if isinstance(answer, dict):
            usage = {"prompt_tokens": 10, "completion_tokens": 2}
            answer = 200, {}, json.dumps({"choices": [{"message": {"role": "assistant", **answer}}], "usage": usage})
        status, headers, text = answer
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(text.encode()),
            **headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


def reciting(tasks, silent=()):
    """Plays each task's reference, one call a request; for the ids in `silent`, it only says "Done!"."""
    by_opening = {(task.system, task.turns[0].user): task for task in tasks}

    def respond(body):
        messages = body["messages"]
        task = by_opening[messages[0]["content"], messages[1]["content"]]
        if task.id in silent:
            return {"content": "Done!"}
        asked = [place for place, message in enumerate(messages) if message["role"] == "user"]
        turn, made = task.turns[len(asked) - 1], sum(m["role"] == "tool" for m in messages[asked[-1] :])
        if made == len(turn.calls):
            return {"content": turn.reply}
        function = {"name": turn.calls[made].name, "arguments": json.dumps(turn.calls[made].arguments)}
        return {"content": None, "tool_calls": [{"id": f"x{len(messages)}", "type": "function", "function": function}]}

    return respond
