"""The plainest of hosts for the static app, on loopback and under a sub-path."""

import pickle
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from filelock import FileLock

from rollwise.offline.site.build import gather

SUB_PATH = "/family/dice/"


def site_parts(cache):
    """What the site is made of, gathered once for all the processes of a run."""
    path = cache / "site-parts.pickle"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.write_bytes(pickle.dumps(gather()))
    return pickle.loads(path.read_bytes())


class Host:
    """It compresses nothing, and knows no type of file but the web's oldest."""

    def __init__(self, folder):
        self.folder = folder
        #: The paths that were asked for, and the endings of those that are refused.
        self.asked, self.withheld = [], ()
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.asked.append(path)
                if not path.startswith(SUB_PATH):
                    return ""
                self.directory = str(host.folder)
                return super().translate_path(path.removeprefix(SUB_PATH))

            def do_GET(self):
                if self.path.endswith(host.withheld):
                    self.send_error(503)
                else:
                    super().do_GET()

            def guess_type(self, path):
                is_old = path.endswith((".html", ".js", ".css", ".svg", ".png", ".txt", ".json"))
                return super().guess_type(path) if is_old else "application/octet-stream"

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *_):
                """A page that closes in the middle of a download is no fault."""

        self._server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __exit__(self, *_):
        self.stop()
