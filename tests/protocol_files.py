"""Write the protocol's schema and its JavaScript types: `python -m tests.protocol_files`."""

import json
import subprocess
from pathlib import Path

from msgspec import Struct, inspect
from msgspec.structs import astuple

from spellbridge.protocol.json_schema import message_types, schema

TOP = Path(__file__).parents[1]
NODE_TOOLS = TOP / "js-shim/node_modules"
SCHEMA_FILE = TOP / "docs/protocol.schema.json"
TYPES_FILE = TOP / "js-shim/core/protocol.d.ts"

HEADER = """\
// Generated from the daemon's types by `python -m tests.protocol_files`. Do not edit it. No browser loads this file.

/** A request or query. The connection gives an `id` to one that has none. */
export type Request = { type: string; id?: string; [field: string]: unknown };
export type Named = Option;
export type Quote = ManaQuote;
export type AnyQuote = Extract<FromDaemon, { type: "quote" }>;
export type Question = Asked;
"""
# These would hide JavaScript's own types of the same name.
RENAMED = {"Error": "Refusal", "Event": "PublicEvent"}


def structs_on_the_wire():
    """By name. Other classes of the daemon may have the same names, so the messages' own fields are followed."""
    found = {}

    def visit(node):
        if isinstance(node, inspect.StructType):
            if node.cls.__name__ in found:
                return
            found[node.cls.__name__] = node.cls
        if isinstance(node, Struct | tuple):
            for part in astuple(node) if isinstance(node, Struct) else node:
                visit(part)

    visit(inspect.multi_type_info([kind for group in message_types().values() for kind in group]))
    return found


def as_sent(definition, struct):
    """The schema says what may be decoded. A reader needs to know which fields the daemon really sends."""
    fields = definition["properties"]
    omits_defaults = struct.__struct_config__.omit_defaults
    if not omits_defaults:
        definition["required"] = list(fields)
    for name, field in fields.items():
        if field.pop("default", ...) is None and omits_defaults and {"type": "null"} in field.get("anyOf", ()):
            field["anyOf"].remove({"type": "null"})
        if name == "request" and field.get("type") == "object":
            fields[name] = {"tsType": "Request"}


def with_older_tuples(node):
    """The generator reads tuples only as older drafts of JSON Schema write them."""
    if "prefixItems" in node:
        node["items"] = node.pop("prefixItems")
    return node


def types_text(protocol):
    protocol = json.loads(json.dumps(protocol), object_hook=with_older_tuples)
    structs = structs_on_the_wire()
    for name, definition in protocol["$defs"].items():
        if "properties" in definition and name in structs:
            as_sent(definition, structs[name])
        definition["title"] = RENAMED.get(name, name)
    protocol["title"] = "Frame"
    options = ["--no-additionalProperties", "--maxItems=-1", "--bannerComment="]
    types = run_tool("json2ts", *options, text=json.dumps(protocol))
    # The generator writes a table of free keys as `{}`, which in TypeScript means any value at all.
    types = types.replace(": {}", ": object")
    return run_tool("biome", "format", f"--stdin-file-path={TYPES_FILE}", text=f"{HEADER}\n{types}")


def run_tool(name, *arguments, text):
    package = NODE_TOOLS / {"json2ts": "json-schema-to-typescript", "biome": "@biomejs/biome"}[name]
    script = package / json.loads((package / "package.json").read_bytes())["bin"][name]
    command = ["node", script, *arguments]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", cwd=TOP, check=True).stdout


def contents():
    """What each generated file should hold."""
    protocol = schema()
    return {SCHEMA_FILE: json.dumps(protocol, indent=1) + "\n", TYPES_FILE: types_text(protocol)}


if __name__ == "__main__":
    for path, text in contents().items():
        path.write_text(text, encoding="utf-8", newline="\n")
