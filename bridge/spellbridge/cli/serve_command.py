"""The commands that run the daemon."""

import asyncio
import ssl
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from spellbridge.bundled import FIXTURES
from spellbridge.cli.backup_command import restore_and_report
from spellbridge.cli.folders import data_folder, new_or_existing_folder
from spellbridge.cli.options import EXISTING_FILE, data_option, port_option, table_option
from spellbridge.cli.output_files import is_interactive
from spellbridge.cli.stopping import run_command
from spellbridge.data_folder import AlreadyServing, DataFolder, JournalRefused
from spellbridge.errors import UserError
from spellbridge.journal import tables
from spellbridge.server.daemon import Options, running

_THREAD_TURN_SECONDS = 0.0005
_OPEN_FILES = 10_240
_link_option = click.option("--link", is_flag=True, help="Print the one-time link instead of opening a browser.")


@click.command()
@data_option
@port_option
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers connect.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="A host name by which the daemon is reached.")
@click.option("--tls-cert", type=EXISTING_FILE, help="A certificate chain in PEM, to serve https and wss.")
@click.option("--tls-key", type=EXISTING_FILE, help="Its private key, if that is in another file.")
@click.option("--heartbeat", type=click.FloatRange(0.05, 5), default=Options.heartbeat_seconds, hidden=True)
def serve(
    data: Path,
    port: int,
    host: str,
    allow_host: tuple[str, ...],
    tls_cert: Path | None,
    tls_key: Path | None,
    heartbeat: float,
) -> None:
    """Run Spellbridge without opening a browser."""

    async def ready(address: str) -> None:
        click.echo("Next: run `spellbridge console` in another window. It signs you in and walks you through set-up.")
        if host not in ("127.0.0.1", "localhost", "::1") and not tls_cert:
            click.echo("Other computers can connect, unencrypted. Beyond your home network, use --tls-cert or a proxy.")

    names = tuple(name.lower() for name in (*allow_host, host))
    options = Options(port, host, host_names=names, tls=_tls(tls_cert, tls_key), heartbeat_seconds=heartbeat)
    _run(_folder_to_serve(data), options, ready)


@click.command()
@data_option
@port_option
@table_option
@_link_option
def console(data: Path, port: int, table: str | None, link: bool) -> None:
    """Open the GM's console. Starts Spellbridge if it is not running."""
    folder = _folder_to_serve(data)

    async def ready(address: str) -> None:
        await asyncio.to_thread(_open_console, folder, address, table_name=table, link=link)

    if address := folder.serving_at():
        _open_console(folder, address, table_name=table, link=link)
        return
    try:
        _run(folder, Options(port), ready)
    except AlreadyServing as started_meanwhile:
        _open_console(folder, started_meanwhile.address, table_name=table, link=link)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free one.")
@_link_option
def demo(port: int, link: bool) -> None:
    """Try everything on a throwaway table with a sample party."""
    from spellbridge.cli.client import gm_connection, throwaway_folder
    from spellbridge.files import party_file

    with ExitStack() as cleanup:
        folder = cleanup.enter_context(throwaway_folder())

        async def ready(address: str) -> None:
            async with gm_connection(folder.path, None) as gm:
                for sheet in party_file.read(FIXTURES / "party.toml"):
                    await gm.require({"type": "put_caster", "caster": sheet})
            click.echo("This is a demo: nothing is kept.")
            await asyncio.to_thread(_open_console, folder, address, table_name=None, link=link)

        _run(folder, Options(port, demo=True), ready, on_stopped=cleanup.close)


def _folder_to_serve(data: Path) -> DataFolder:
    """A GM who started Spellbridge with a double-click has no place to type a command, so she is asked instead."""
    try:
        return new_or_existing_folder(data)
    except JournalRefused as refusal:
        folder = data_folder(data)
        if not (backup := folder.latest_backup()) or not is_interactive():
            raise
        click.echo(str(refusal), err=True)
        click.confirm("Go back to that backup now? What is there now is set aside, not deleted.", abort=True)
        restore_and_report(folder, backup)
        return folder


def _run(
    folder: DataFolder,
    options: Options,
    ready: Callable[[str], Awaitable[None]],
    on_stopped: Callable[[], None] = lambda: None,
) -> None:
    """When the window is closed on Windows, this may never return. `on_stopped` runs even then."""

    async def until_stopped() -> None:
        try:
            async with running(folder, options) as address:
                click.echo(f"Spellbridge is running at {address}. Leave this window open; Ctrl+C stops it.")
                click.echo(f"Its data is in {folder.path}")
                await ready(address)
                await asyncio.Event().wait()
        finally:
            on_stopped()

    # While a thread reads a long text, the loop waits this long for the interpreter after each system call.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    # Waiting for another command happens here, where Ctrl+C can end it.
    folder.serving_at()
    if sys.platform == "win32":
        new_loop = None
    else:
        from uvloop import new_event_loop as new_loop

        _allow_many_connections()
    with suppress(KeyboardInterrupt):
        run_command(until_stopped(), new_loop)


def _allow_many_connections() -> None:
    """macOS starts a program with 256 open files, and silent connections could use those up."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(_OPEN_FILES, ceiling)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def _open_console(folder: DataFolder, address: str, *, table_name: str | None, link: bool) -> None:
    import webbrowser

    with folder.transaction() as database:
        table = tables.find_table(database, table_name) if table_name else tables.all_tables(database)[0]
        url = f"{address}/#ticket={tables.issue_ticket(database, table)}"
    if not link and webbrowser.open(url):
        click.echo(f"The console of {table.name} is opening in your browser.")
    else:
        click.echo(f"Open this link within 5 minutes. It works once:\n{url}")


def _tls(certificate: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if certificate is None:
        if key:
            raise UserError("--tls-key needs --tls-cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except ssl.SSLError as fault:
        raise UserError(f"{certificate} and its key are not a matching PEM certificate and private key.") from fault
    return context
