"""A stand-in for the Agones sidecar and allocator, set up by the manifests in docker/agones."""

import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import yaml

DOCKER = Path(__file__).resolve().parents[2] / "docker"
FLEET = yaml.safe_load((DOCKER / "agones/fleet.yaml").read_text())["spec"]
ALLOCATION = yaml.safe_load((DOCKER / "agones/allocation.yaml").read_text())["spec"]
ROOMS = "/v1beta1/counters/rooms"
TIMEOUT_S = 60


def until(holds):
    give_up_s = time.monotonic() + TIMEOUT_S
    while not holds():
        assert time.monotonic() < give_up_s, "it never came to hold"
        time.sleep(0.005)


def failure(message):
    return 500, {"code": 2, "message": message, "details": []}


class Sidecar:
    """It holds its port from the first, but refuses connections until it is started."""

    def __init__(self):
        self.state = "Scheduled"
        self.labels = {"agones.dev/fleet": "broadside", **FLEET["template"]["metadata"]["labels"]}
        self.counters = {
            name: dict(counter) for name, counter in FLEET["template"]["spec"]["counters"].items()
        }
        self.requests = []
        self.faults = {}  # The fault for the next request of a method and path.
        self.pending_labels = None  # A dict holds changes back, as a slow Kubernetes does.
        self.lock = threading.Lock()
        self.connections = []
        self._server = None
        self._holder = socket.socket()
        self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self._holder.bind(("127.0.0.1", 0))
        self.port = self._holder.getsockname()[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._holder.close()

    def start(self):
        self._server = Server(("127.0.0.1", self.port), Handler)
        self._server.sidecar = self
        threading.Thread(target=self._server.serve_forever, args=[0.01]).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    @property
    def rooms(self):
        return self.counters["rooms"]["count"]

    @property
    def capacity(self):
        return self.counters["rooms"]["capacity"]

    def heard(self, request):
        return self.requests.count(request)

    def is_selected(self):
        return any(
            selector["gameServerState"] == self.state
            and selector["matchLabels"].items() <= self.labels.items()
            for selector in ALLOCATION["selectors"]
        )

    def allocate(self):
        with self.lock:
            assert self.is_selected() and self.rooms < self.capacity
            self.state = "Allocated"
            for name, action in ALLOCATION["counters"].items():
                self.counters[name]["count"] += action["amount"]

    def apply_pending_labels(self):
        with self.lock:
            self.labels.update(self.pending_labels)
            self.pending_labels = None

    def overflow(self):
        with self.lock:
            self.labels.update(FLEET["allocationOverflow"]["labels"])

    def answer(self, request, body):
        method, path = request.split()
        if method != "GET" and not body:
            return 400, None
        if path.startswith("/v1beta1/counters/"):
            return self._counter(path.rpartition("/")[2], json.loads(body or "{}"))
        if request == "GET /gameserver":
            meta = {"name": "broadside-1", "labels": dict(self.labels)}
            return 200, {"object_meta": meta, "status": {"state": self.state, "players": None}}
        if request == "PUT /metadata/label":
            label = json.loads(body)
            labels = self.labels if self.pending_labels is None else self.pending_labels
            labels["agones.dev/sdk-" + label["key"]] = label["value"]
        elif request in ("POST /ready", "POST /shutdown"):
            self.state = path[1:].title()
        elif request != "POST /health":
            return 404, {"code": 5, "message": "Not Found", "details": []}
        return 200, {}

    def _counter(self, name, change):
        if name not in self.counters:
            return failure(f"not found. {name} Counter not found")
        assert change.keys() <= {"countDiff", "capacity"}
        counter = self.counters[name]
        capacity = int(change.get("capacity", counter["capacity"]))
        count = counter["count"] + int(change.get("countDiff", 0))
        if "countDiff" in change and not 0 <= count <= capacity:
            return failure("out of range. Count must be within range [0,Capacity].")
        # In a cluster, the sidecar cuts the count to a lower capacity.
        counter.update(count=min(count, capacity), capacity=capacity)
        return 200, {"name": name, "count": str(counter["count"]), "capacity": str(capacity)}


class Server(ThreadingHTTPServer):
    allow_reuse_port = True

    def process_request(self, request, address):
        self.sidecar.connections.append(request)
        super().process_request(request, address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def respond(self):
        sidecar = self.server.sidecar
        request = f"{self.command} {self.path}"
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with sidecar.lock:
            fault = sidecar.faults.pop(request, None)
            if fault != "request lost":
                status, answer = sidecar.answer(request, body)
            sidecar.requests.append(request)
        if fault in ("request lost", "answer lost"):
            self.close_connection = True
        elif isinstance(fault, bytes):
            self.wfile.write(fault)
        elif fault != "silence":
            self._send(status, json.dumps(answer).encode() if answer is not None else b"")

    def _send(self, status, body):
        """Go's server sends long answers in chunks."""
        self.send_response(status)
        if len(body) > 2048:
            self.send_header("Transfer-Encoding", "chunked")
            body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
        else:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PATCH = do_POST = do_PUT = respond

    def log_message(self, *_):
        pass
