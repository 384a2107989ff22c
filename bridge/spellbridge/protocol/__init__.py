"""The wire protocol, as types. `docs/protocol.md` describes it."""
