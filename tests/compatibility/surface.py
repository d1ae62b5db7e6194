"""Lists all that a program offers, from its OpenAPI document and its help, one thing a line."""
import re


def of_api(document):
    def followed(node):
        while "$ref" in node:
            _, _, kind, name = node["$ref"].split("/")
            node = document["components"][kind][name]
        return node

    for path, item in document["paths"].items():
        for method in item.keys() - {"parameters"}:
            operation, route = item[method], f"{method.upper()} {path}"
            parameters = item.get("parameters", []) + operation.get("parameters", [])
            for parameter in map(followed, parameters):
                if parameter["in"] != "path":
                    yield f"{route} {parameter['in']} {parameter['name']}"
            bodies = followed(operation.get("requestBody", {})).get("content", {})
            for media, body in bodies.items():
                yield f"{route} takes {media}"
                for field in followed(body.get("schema", {})).get("properties", {}):
                    yield f"{route} field {field}"
            for status in operation["responses"].keys() - {"default"}:
                yield f"{route} gives {status}"


def of_command_line(help_of):
    def flags(text):
        return re.findall(r"^  (?:-\w,)?(--[a-z-]+)", text, re.MULTILINE)

    overview = help_of()
    yield from (f"adjutant {flag}" for flag in flags(overview))
    for command in re.findall(r"^  ([a-z]+) ", overview.split("Subcommands:")[1], re.MULTILINE):
        yield f"adjutant {command}"
        yield from (f"adjutant {command} {flag}" for flag in flags(help_of(command)))
