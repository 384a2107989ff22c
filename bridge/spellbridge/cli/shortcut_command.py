"""`spellbridge shortcut`: a starter to double-click."""

import os
import shlex
import sys
from pathlib import Path

import click
import platformdirs

from spellbridge.cli.options import overwrite_option
from spellbridge.cli.output_files import write_output
from spellbridge.errors import UserError


@click.command()
@click.option("--folder", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Default: the desktop.")
@overwrite_option
def shortcut(folder: Path | None, overwrite: bool) -> None:
    """Put a starter on the desktop, to double-click."""
    folder = folder or platformdirs.user_desktop_path()
    if not folder.is_dir():
        raise UserError(f"There is no desktop at {folder}. Say where the starter goes with --folder.")
    if sys.platform == "win32":
        # The code page comes first, as the path may hold any name. `pause` keeps an error on screen.
        python = sys.executable.replace("%", "%%")
        name, script = "Spellbridge.cmd", f'@chcp 65001 >nul\n@"{python}" -m spellbridge || pause\n'
    else:
        name, script = "Spellbridge.command", f"#!/bin/sh\nexec {shlex.quote(sys.executable)} -m spellbridge\n"
    write_output(folder / name, script.replace("\n", os.linesep).encode(), overwrite=overwrite)
    (folder / name).chmod(0o755)
    click.echo(f"Double-click {folder / name} to start Spellbridge.")
