"""Runs the program and calls its server, and writes each exchange in a transcript."""
import contextlib
import http.client
import json
import os
import re
import subprocess
import urllib.parse

API = "/api/v1"
ARCHIVE = "application/vnd.adjutant.archive"
HEADERS = ["Content-Type", "Content-Disposition", "ETag", "Location", "Allow", "WWW-Authenticate"]
TIMEOUT = 300


def whole(reply):
    return reply


def lines(text):
    return text.splitlines()


class Program:
    """The command line, in a scratch directory that holds a copy of inputs/."""

    def __init__(self, path, directory, transcript):
        self.path, self.directory, self.transcript = path, directory, transcript
        self.options = {"cwd": directory, "encoding": "utf-8",
                        "env": {**os.environ, "HOME": str(directory), "XDG_DATA_HOME": ""}}
        self.routes = []

    def read(self, name):
        return (self.directory / name).read_bytes()

    def call(self, *arguments, stdin=""):
        return subprocess.run([self.path, *arguments], input=stdin, capture_output=True,
                              timeout=TIMEOUT, check=False, **self.options)

    def note_use(self, arguments):
        command = "adjutant" if arguments[0].startswith("-") else f"adjutant {arguments[0]}"
        self.transcript.used |= {command, *(f"{command} {a}" for a in arguments if a[:2] == "--")}

    def run(self, name, *arguments, stdin="", keep=None, exact=False):
        """Records a command. Its output is JSON, prose or, if `exact`, lines for programs."""
        done = self.call(*arguments, stdin=stdin)
        if done.returncode == 0:
            self.note_use(arguments)
        reply = {"command": " ".join(["adjutant", *arguments]), "exit": done.returncode}
        output = done.stdout
        if "--json" in arguments and output:
            output = json.loads(output)
        if keep or not isinstance(output, str):
            reply["body"] = (keep or whole)(output)
        else:
            reply["lines" if exact else "prose"] = lines(output)
        if done.stderr:
            reply["stderr"] = {"prose": lines(done.stderr)}
        self.transcript.add(name, reply)
        return output

    @contextlib.contextmanager
    def serving(self, name, command, data, *flags, tls=None):
        """Gives the owner's client of a server on loopback, and records how it starts and stops."""
        arguments = [command, "--data", data, "--port", "0", *flags]
        with subprocess.Popen([self.path, *arguments], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, **self.options) as server:
            try:
                greeting = server.stdout.readline() + server.stdout.readline()
                address = re.search(r"127\.0\.0\.1:(\d+)", greeting)
                assert address, f"adjutant {' '.join(arguments)} did not start"
                self.transcript.alias(address[0], "address")
                token = self.read(f"{data}/owner.token").decode().strip()
                yield Client(self, int(address[1]), token, tls)
            finally:
                server.terminate()
        self.note_use(arguments)
        self.transcript.add(name, {"command": " ".join(["adjutant", *arguments]),
                                   "exit": server.returncode, "prose": lines(greeting)})


class Client:
    """One person's calls to a server. Paths are under /api/v1."""

    def __init__(self, program, port, token, tls=None):
        self.program, self.port, self.token, self.tls = program, port, token, tls
        self.alias = program.transcript.alias

    def with_token(self, token):
        return Client(self.program, self.port, token, self.tls)

    @contextlib.contextmanager
    def response(self, method, target, body=None, headers=None, root=API):
        headers = dict(headers or {})
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if isinstance(body, (dict, list)):
            body = json.dumps(body)
        if isinstance(body, str):
            body = body.encode()
        if self.tls:
            connection = http.client.HTTPSConnection("127.0.0.1", self.port, timeout=TIMEOUT,
                                                     context=self.tls)
        else:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        with contextlib.closing(connection):
            connection.request(method, root + target, body, headers)
            yield connection.getresponse()

    def unrecorded(self, target):
        with self.response("GET", target) as response:
            return json.load(response)

    def call(self, name, request, body=None, media=None, headers=None, keep=whole, root=API):
        """Records what `keep` makes of the reply to "METHOD /target", and returns all of it."""
        method, target = request.split(" ", 1)
        headers = dict(headers or {})
        if body is not None:
            headers["Content-Type"] = media or "application/json"
        with self.response(method, target, body, headers, root) as response:
            kind = response.headers.get_content_type()
            content = read_content(response, kind)
        if response.status < 400:
            self.note_use(method, target, body, headers, response.status)
        reply = {"request": request, "status": response.status}
        in_part = kind == "application/json" and keep is not whole
        for header in ["Location"] if in_part else HEADERS:
            if header in response.headers:
                reply.setdefault("headers", {})[header] = response.headers[header]
        if content:
            reply["body"] = keep(content) if response.status < 400 else content
        self.program.transcript.add(name, reply)
        return content

    def note_use(self, method, target, body, headers, status):
        path, _, query = target.partition("?")
        uses = [f"gives {status}", *(f"header {name}" for name in headers),
                *(f"query {name}" for name in urllib.parse.parse_qs(query))]
        if body is not None:
            uses.append(f"takes {headers['Content-Type']}")
        if isinstance(body, dict):
            uses += [f"field {name}" for name in body]
        for route in self.program.routes:
            if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path):
                self.program.transcript.used |= {f"{method} {route} {use}" for use in uses}


def read_content(response, kind):
    if kind == "text/event-stream":
        return first_event(response)
    content = response.read()
    if kind.endswith("json"):
        return json.loads(content)
    return content.decode() if kind.startswith("text/") else content


def first_event(stream):
    fields = {}
    while "data" not in fields:
        line = stream.readline().decode()
        assert line, "the stream ended before an event"
        name, _, value = line.strip().partition(": ")
        if name:
            fields[name] = json.loads(value) if name == "data" else value
    return fields
