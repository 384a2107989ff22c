"""The JSON Schema of the protocol, generated from its types."""

from typing import Any, get_args

import msgspec

from spellbridge.protocol import entries, messages  # noqa: F401 (they define messages)
from spellbridge.protocol.base import FromDaemon
from spellbridge.protocol.constants import PROTOCOL
from spellbridge.protocol.requests import REQUESTS, Greeting
from spellrules.registry import SYSTEMS

_GAUGES = ("hp", "temp_hp", "mana", "magic_power", "life_force")


def message_types() -> dict[str, list[type]]:
    """By the name of their union in the schema."""
    return {
        "FromClient": [*get_args(Greeting), *REQUESTS],
        "FromDaemon": [*FromDaemon.__subclasses__(), *(quote for system in SYSTEMS for quote in system.quotes)],
        "Result": [result for system in SYSTEMS for result in system.results],
    }


def schema() -> dict[str, Any]:
    """`#/$defs/FromClient` and `#/$defs/FromDaemon` each match one frame."""
    groups = message_types()
    _, definitions = msgspec.json.schema_components([kind for group in groups.values() for kind in group])
    for name, group in groups.items():
        definitions[name] = {"anyOf": [{"$ref": f"#/$defs/{kind}"} for kind in sorted(k.__name__ for k in group)]}
    # The types cannot say these: stored entries are passed on as bytes, and a standing's gauges are added by name.
    definitions["Entries"]["properties"]["entries"]["items"] = {"$ref": "#/$defs/Entry"}
    gauges = [prefix + name for name in _GAUGES for prefix in ("", "max_")]
    definitions["Standing"]["properties"] |= {name: {"type": "integer"} for name in gauges}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Spellbridge protocol {PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/FromClient"}, {"$ref": "#/$defs/FromDaemon"}],
        "$defs": dict(sorted(definitions.items())),
    }
