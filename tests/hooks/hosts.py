"""A model-written mock, on loopback, of GitHub's comments, GitLab's notes and a mirror."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret-t0ken"
BOT = {"login": "github-actions[bot]", "id": 41}
PERSON = {"login": "someone", "id": 42}

_COMMENTS = "/github/repos/team/vms/issues/7/comments"
_NOTES = "/gitlab/projects/5/merge_requests/7/notes"
_UPDATES = {("PATCH", "/github/repos/team/vms/issues/comments"), ("PUT", _NOTES)}


class Host(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments = []  # (author, body); the place in the list is the id
        self.archives = {}
        self.requests = []
        self.overrides = {}  # from the number of a request to the answer that it gets instead

    def answer(self, method, target, token, fields):
        """Returns the status, the content and the headers."""
        self.requests.append((method, target))
        if override := self.overrides.get(len(self.requests)):
            return override
        _, _, path, query, _ = urlsplit(target)
        folder, _, name = path.rpartition("/")
        if folder == "/mirror":
            return (200, self.archives[name], {}) if name in self.archives else (404, b"", {})
        if token != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}, {}
        if (method, path) == ("POST", "/github/graphql") and "viewer" in fields["query"]:
            return 200, {"data": {"viewer": {"login": BOT["login"]}}}, {}
        if (method, path) == ("GET", "/gitlab/user"):
            return 200, {"id": BOT["id"]}, {}
        if method == "GET" and path in (_COMMENTS, _NOTES):
            return self._page(path, dict(parse_qsl(query)))
        if path.startswith("/github") and len(fields.get("body", "")) > 65_536:
            return 422, {"message": "Body is too long"}, {}
        if method == "POST" and path in (_COMMENTS, _NOTES):
            self.comments.append((BOT, fields["body"]))
            return 201, {}, {}
        if (method, folder) in _UPDATES:
            self.comments[int(name)] = (self.comments[int(name)][0], fields["body"])
            return 200, {}, {}
        return 404, {"message": "Not Found"}, {}

    def _page(self, path, query):
        page, size = int(query.get("page", 1)), min(int(query.get("per_page", 20)), 100)
        person = "user" if path == _COMMENTS else "author"
        every = [{"id": n, person: by, "body": body} for n, (by, body) in enumerate(self.comments)]
        relation, other = ("next", page + 1) if page * size < len(every) else ("first", 1)
        link = f'<{self.url}{path}?per_page={size}&page={other}>; rel="{relation}"'
        return 200, every[(page - 1) * size : page * size], {"Link": link}


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        fields = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        token = self.headers["Authorization"]
        status, content, headers = self.server.answer(self.command, self.path, token, fields)
        if status is None:  # the connection breaks
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

    do_GET = do_POST = do_PATCH = do_PUT = respond

    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def running():
    with Host() as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
