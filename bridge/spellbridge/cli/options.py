"""Options that several commands share."""

from pathlib import Path

import click
import platformdirs

DEFAULT_PORT = 8743
TYPED_FILE = click.Path(path_type=Path, readable=False)
"""Not checked here: the readers in `spellbridge.files` say what is wrong with it."""
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def usual_folder() -> Path:
    return platformdirs.user_data_path("Spellbridge", appauthor=False)


overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the file if it exists, without asking.")
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=usual_folder,
    envvar="SPELLBRIDGE_DATA",
    help="The data folder, if not the usual one.",
)
table_option = click.option("--table", metavar="NAME", help="Which table, if there are several.")
rules_option = click.option("--rules", type=TYPED_FILE, help="A house-rules file. Default: the standard rules.")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help=f"If not {DEFAULT_PORT}."
)
