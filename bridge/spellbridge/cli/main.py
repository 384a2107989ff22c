"""The `spellbridge` command."""

import io
import pkgutil
import sys
from typing import Any

import click

from spellbridge import __version__
from spellbridge.errors import UserError

# Each command, with its file's name before `_command.py`. Only the file that is needed is imported, for a quick start.
_COMMANDS = {
    "serve": "serve",
    "console": "serve",
    "demo": "serve",
    "doctor": "doctor",
    "recap": "recap",
    "table": "table",
    "backup": "backup",
    "restore": "backup",
    "module": "module",
    "shortcut": "shortcut",
    "schema": "schema",
    "party": "party",
    "sheet": "sheet",
    "odds": "odds",
    "replay": "replay",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        file = _COMMANDS.get(cmd_name)
        return pkgutil.resolve_name(f"{__package__}.{file}_command:{cmd_name}") if file else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version"))
        return super().parse_args(ctx, ["console", *args] if bare else args)

    def invoke(self, ctx: click.Context) -> Any:
        # Redirected output on Windows is otherwise in a code page that cannot hold most names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except UserError as fault:
            raise click.ClickException(str(fault)) from fault
        except OSError as fault:
            if fault.filename is None:
                raise
            raise click.ClickException(f"{fault.filename}: {fault.strerror}.") from fault


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="Spellbridge")
def main() -> None:
    """House magic rules for your table. With no command, Spellbridge starts and opens the console."""
