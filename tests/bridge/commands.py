"""Runs a command in this process, which is quicker than starting one."""

import asyncio

from click.testing import CliRunner

from spellbridge.cli.main import main


async def run(*arguments, status=0):
    """In a thread, since a command runs its own event loop."""
    result = await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output
