"""Has outside tools judge a generated client. `scripts/judge-generated` describes it.

    judge.py program SPEC WORK     writes the program that calls the client in WORK/client
    judge.py requests SPEC WORK    has openapi-core judge a request of each operation
    judge.py values SPEC WORK      has the client write back documents from hypothesis-jsonschema
"""

import base64
import http.server
import json
import pathlib
import re
import subprocess
import sys
import threading
import urllib.parse

import yaml
from jsonschema_path import SchemaPath
from openapi_core.datatypes import RequestParameters
from openapi_core.templating.paths.datatypes import PathOperationServer
from openapi_core.templating.datatypes import TemplateResult
from openapi_core.validation.request.validators import V30RequestValidator, V31RequestValidator
from werkzeug.datastructures import Headers, ImmutableMultiDict
from werkzeug.http import parse_cookie

from schemas import Spec, draw, fits, full, lost

FUNCTION = re.compile(r"((?: *///[^\n]*\n)+)(?: *@available[^\n]*\n)? *public (static )?func (\S+?)\((.*?)\)\s+-> APIRequest.*?\n {2,4}\}\n", re.S)
ROUTE = re.compile(r"/// `([A-Z]+)\s+(?:///\s+)?(/[^`]*)`")


def load(path):
    """Reads YAML as version 1.2 does, with no dates and no `on` or `off`, and with every key a string."""

    class Loader(yaml.CSafeLoader):
        yaml_implicit_resolvers = {
            first: [(tag, test) for tag, test in resolvers
                    if not tag.endswith((":timestamp", ":value")) and not (tag.endswith(":bool") and first not in "tTfF")]
            for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
        }

    text = pathlib.Path(path).read_text()
    return json.loads(text if path.endswith(".json") else json.dumps(yaml.load(text, Loader)))


def functions(work):
    """For each function of the client: its name, method, path, labels and text."""
    for file in sorted((work / "client").glob("API+*.swift")):
        source = file.read_text()
        group = re.search(r"static let (\S+) =", source)
        for match in FUNCTION.finditer(source):
            comment, is_static, name, signature = match.groups()
            method, path = ROUTE.findall(comment.split("/// - Parameter")[0])[-1]
            labels = re.findall(r"(?:^|,)\s*`?(\w+)`?:", signature)
            yield f"API.{'' if is_static else group[1] + '.'}{name}", method, path, labels, match[0]


def named_schemas(work):
    index = json.loads((work / "index.json").read_text())
    return {pointer: type for pointer, type in index.items() if re.fullmatch(r"#/(components/schemas|definitions|\$defs)/[^/]+", pointer)}


def write_program(work):
    lines = ["import Discern", "var calls: [String: Driver.Call] = [:]", "var types: [String: any Codable.Type] = [:]"]
    for name, _, _, labels, _ in functions(work):
        arguments = ", ".join(f'`{label}`: a("{label}")' if label in ("inout", "var", "let") else f'{label}: a("{label}")' for label in labels if label != "contentType")
        lines.append(f'calls["{name}"] = {{ a in try await a.send({name}({arguments})) }}')
    lines += [f"types[{json.dumps(pointer)}] = ({type}?).self" for pointer, type in named_schemas(work).items()]
    (work / "client/main.swift").write_text("\n".join(lines + ["try await Driver.run(calls: calls, types: types)\n"]))


def run(work, tasks, address="http://127.0.0.1:9"):
    text = "".join(json.dumps(task | {"id": number}) + "\n" for number, task in enumerate(tasks))
    output = subprocess.run([work / "run", address], input=text.encode(), stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.split(b"\n") if line]


def report(what, faults, count):
    for name, fault in faults:
        print(f"  {name}: {fault[:300]}")
    print(f"{count - len(faults)} of {count} {what}")
    return count > 0 and len(faults) * 100 <= count


# Requests


def arguments(spec, method, path, labels, text):
    """A value for every argument, and for a JSON body its schema. None if no value was found that fits."""
    item = spec.resolved(spec.document["paths"][path])
    operation = item[method.lower()]
    values = {}
    keys = re.findall(r"\{(.*?)\}", path)
    for parameter in map(spec.resolved, item.get("parameters", []) + operation.get("parameters", [])):
        name, place = parameter["name"], parameter["in"]
        found = re.search(rf'add{place.title()}\(\s*{re.escape(json.dumps(name))},\s*`?(\w+)', text)
        label = labels[keys.index(name)] if place == "path" and name in keys else found and found[1]
        schema = parameter.get("schema") or next(iter(parameter.get("content", {"": {}}).values())).get("schema", {})
        if label:
            values[label] = full(spec.bounded(schema, 2, sent=True))
    if "body" not in labels:
        return values, None
    content = spec.resolved(operation["requestBody"])["content"]
    if ".raw(" in text:
        return values | {"body": "a" if ".utf8" in text else base64.b64encode(b"a").decode()}, None
    stated = re.search(r'"Content-Type"\] =\s+"(.*)"', text)
    wanted = "urlencoded" if ".form(" in text else "multipart" if ".multipart(" in text else stated[1] if stated else "application/json"
    media = next((media for key, media in content.items() if wanted in key), None) or next(iter(content.values()))
    for depth in (3, 1, 0):
        schema = spec.bounded(media.get("schema", {}), depth, sent=True)
        for body in [full(schema)] + (draw(schema, 1) if depth == 0 else []):
            if body is not None and fits(body, schema):
                return values | {"body": body}, schema if ".json(" in text else None
    return None, None


class Request:
    """What arrived, as openapi-core takes it."""

    def __init__(self, handler):
        target = urllib.parse.urlsplit(handler.path)
        self.host_url, self.path, self.method = "http://127.0.0.1", target.path, handler.command.lower()
        self.body = handler.rfile.read(int(handler.headers.get("Content-Length", 0))) or None
        self.content_type = handler.headers.get("Content-Type", "")
        self.parameters = RequestParameters(
            query=ImmutableMultiDict(urllib.parse.parse_qsl(target.query, keep_blank_values=True)),
            header=Headers(handler.headers.items()), cookie=parse_cookie(handler.headers.get("Cookie", "")),
        )


def request_fault(document, path, request):
    """The validator is told the operation, since several paths may fit a request. It judges no credentials."""
    template = path.split("#")[0].split("?")[0]
    match = re.fullmatch(re.sub(r"\\\{.*?\\\}", "([^/]+)", re.escape(template)), request.path)
    if not match:
        return f"the path is {request.path}"
    variables = dict(zip(re.findall(r"\{(.*?)\}", template), map(urllib.parse.unquote, match.groups())))
    item = document / "paths" / path

    class Validator(V30RequestValidator if (document / "openapi").read_value() < "3.1" else V31RequestValidator):
        def _find_path(self, _):
            return PathOperationServer(item, item / request.method, None, TemplateResult(path, variables), TemplateResult("", {}))

        def _get_security(self, *_):
            return {}

    # It knows only `application/json` to be JSON.
    readers = {request.content_type: json.loads} if request.content_type.endswith("+json") else {}
    error = next(iter(Validator(document, extra_media_type_deserializers=readers).iter_errors(request)), None)
    return error and f"{error} ({str(error.__cause__ or '')[-200:]})"


def judge_requests(spec, work):
    arrived = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def answer(self):
            arrived[int(self.headers["X-Judged-Call"])] = Request(self)
            self.send_response(204)
            self.end_headers()

        do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = do_HEAD = do_OPTIONS = answer

        def log_message(self, *_):
            pass

    calls = [(name, path, *arguments(spec, method, path, labels, text)) for name, method, path, labels, text in functions(work)]
    print("no arguments were found for:", ", ".join(name for name, _, values, _ in calls if values is None) or "none")
    calls = [call for call in calls if call[2] is not None]
    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    outcomes = run(work, [{"name": name, "value": values} for name, _, values, _ in calls], f"http://127.0.0.1:{server.server_port}")
    document, faults = SchemaPath.from_dict(spec.document), []
    for number, ((name, path, values, schema), outcome) in enumerate(zip(calls, outcomes)):
        try:
            fault = outcome.get("error") or request_fault(document, path, arrived[number])
        except Exception as error:
            fault = f"the validator failed: {error!r}"
        if not fault and schema:
            fault = lost(values["body"], json.loads(arrived[number].body), [schema])
        faults += [(name, fault)] if fault else []
    return report("requests are valid", faults, len(calls))


# Values


def judge_values(spec, work):
    schemas = {pointer: spec.bounded({"$ref": pointer}, 2) for pointer in named_schemas(work)}
    tasks, undrawn = [], 0
    draw({"type": "string"}, 1, seconds=60)  # The first string makes hypothesis build its table of characters.
    for pointer, schema in schemas.items():
        documents = draw(schema, 5, seconds=1)
        undrawn += not documents
        # hypothesis leaves most optional keys out, so one document has them all.
        documents += [document for document in [full(schema)] if document is not None and fits(document, schema)]
        tasks += [{"name": pointer, "value": document} for document in documents]
    print(f"hypothesis-jsonschema gave no document within a second for {undrawn} of {len(schemas)} schemas")
    faults = []
    for task, outcome in zip(tasks, run(work, tasks)):
        fault = outcome.get("error") or lost(task["value"], outcome["value"], [schemas[task["name"]]])
        faults += [(task["name"], fault)] if fault else []
    return report("documents decode and are written back", faults, len(tasks))


if __name__ == "__main__":
    step, spec_path, folder = sys.argv[1], sys.argv[2], pathlib.Path(sys.argv[3])
    if step == "program":
        write_program(folder)
    else:
        judge = judge_requests if step == "requests" else judge_values
        sys.exit(0 if judge(Spec(load(spec_path)), folder) else 1)
