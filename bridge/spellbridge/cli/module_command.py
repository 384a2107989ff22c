"""`spellbridge module`: the Foundry module, packed or installed."""

from pathlib import Path

import click

from spellbridge.cli.options import NEW_FILE, overwrite_option
from spellbridge.cli.output_files import write_output
from spellbridge.downloads import foundry_module


@click.command()
@click.option("--zip", "zip_file", type=NEW_FILE, help="Where to write the zip.")
@click.option("--install", is_flag=True, help="Install it in the Foundry on this computer instead.")
@click.option("--foundry", type=click.Path(path_type=Path), help="Install it in this Foundry user data folder.")
@overwrite_option
def module(zip_file: Path | None, install: bool, foundry: Path | None, overwrite: bool) -> None:
    """Pack or install the Foundry module. A hosted Foundry takes the zip."""
    if install or foundry:
        click.echo(f"Installed in {foundry_module.install(foundry)}. {foundry_module.AFTER_INSTALLING}")
        return
    zip_file = zip_file or Path("spellbridge-module.zip")
    write_output(zip_file, foundry_module.archive(None), overwrite=overwrite)
    click.echo(f"Wrote {zip_file}. Upload it to your host, or unpack it in Foundry's Data/modules folder.")
