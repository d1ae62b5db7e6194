"""The replies of one run, with whatever differs from run to run masked, and their files."""
import json
import re

WIDTH = 140

MASKS = [(re.compile(pattern), mask) for pattern, mask in [
    (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z| UTC)?", "<time>"),
    (r"adjutant[\w/.-]*\+[0-9a-f]{8}\+[A-Za-z0-9+/]{44}", "<key>"),
    (r"— \S+ [A-Za-z0-9+/]{91}=", "<signature>"),
    (r"\b[0-9a-f]{64}\b", "<hex>"),
    (r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{43}=", "<hash>"),
]]


class Transcript:
    def __init__(self):
        self.replies = {}
        self.used = set()  # in the words of recorded/surface.txt
        self.group = ""
        self.aliases = {}

    def alias(self, value, name):
        """Shows a value that the program made up, such as a token, as <name>. Returns it."""
        self.aliases[str(value)] = f"<{name}>"
        return value

    def add(self, name, reply):
        name = f"{self.group}/{name}"
        assert name not in self.replies, f"two exchanges are called {name}"
        self.replies[name] = reply

    def masked(self):
        aliases = sorted(self.aliases.items(), key=lambda item: -len(item[0]))

        def mask(value):
            if isinstance(value, dict):
                return {key: mask(item) for key, item in value.items()}
            if isinstance(value, list):
                return [mask(item) for item in value]
            if isinstance(value, str):
                for pattern, name in MASKS:
                    value = pattern.sub(name, value)
                for text, name in aliases:
                    value = value.replace(text, name)
            return value

        return mask(self.replies)


def pick(*paths):
    """Keeps the dotted paths of a reply whose whole shape is recorded elsewhere."""
    def kept(value, wanted):
        if [] in wanted or not isinstance(value, (dict, list)):
            return value
        if isinstance(value, list):
            return [kept(item, wanted) for item in value]
        return {name: kept(item, rest) for name, item in value.items()
                if (rest := [path[1:] for path in wanted if path[0] == name])}

    return lambda reply: kept(reply, [path.split(".") for path in paths])


def laid_out(value, indent=""):
    """JSON in which short members share a line, and each line of a text has its own."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(indent) + len(flat) <= WIDTH - 20 or not isinstance(value, (dict, list)):
        return flat
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + laid_out(item, inner) for item in value) + "]"
    lines = []
    for key, item in value.items():
        member = f"{json.dumps(key, ensure_ascii=False)}: {laid_out(item, inner)}"
        if lines and "\n" not in lines[-1] + member and len(lines[-1] + member) < WIDTH:
            lines[-1] += ", " + member
        else:
            lines.append(inner + member)
    return "{\n" + ",\n".join(lines) + "}"


def write_recordings(folder, replies):
    for old in folder.glob("*.json"):
        old.unlink()
    groups = {}
    for exchange, reply in replies.items():
        group, name = exchange.split("/", 1)
        groups.setdefault(group, []).append(f"{json.dumps(name)}: {laid_out(reply)}")
    for group, members in groups.items():
        (folder / f"{group}.json").write_text("{\n" + ",\n\n".join(members) + "\n}\n", "utf-8")


def read_recordings(folder):
    return {f"{file.stem}/{name}": reply for file in sorted(folder.glob("*.json"))
            for name, reply in json.loads(file.read_bytes()).items()}
