"""The Foundry module: packing it, and installing it in a Foundry on this computer."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import platformdirs

from spellbridge import __version__
from spellbridge.bundled import CARD_CSS, LICENCE, SHIM
from spellbridge.errors import UserError

MODULE_ID = "spellbridge"
AFTER_INSTALLING = "Restart Foundry, then enable Spellbridge in your world."
_SHIPPED = {".mjs", ".css", ".json", ".svg"}


def manifest(origin: str | None) -> bytes:
    """With an `origin`, Foundry can install and update the module from the daemon there."""
    fields = json.loads((SHIM / "foundry/module.json").read_bytes()) | {"version": __version__}
    if origin:
        fields |= {"manifest": f"{origin}/module.json", "download": f"{origin}/module.zip"}
    return json.dumps(fields, indent=2).encode()


def files(origin: str | None) -> dict[str, bytes]:
    packed = {"module.json": manifest(origin), "card.css": CARD_CSS.read_bytes(), "LICENSE": LICENCE.read_bytes()}
    for path in sorted([*(SHIM / "core").rglob("*"), *(SHIM / "foundry").rglob("*")]):
        if path.suffix in _SHIPPED and path.name != "module.json":
            packed[path.relative_to(SHIM).as_posix()] = path.read_bytes()
    return packed


def archive(origin: str | None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in files(origin).items():
            zipped.writestr(f"{MODULE_ID}/{name}", content)
    return buffer.getvalue()


def install(foundry_folder: Path | None) -> Path:
    """Takes Foundry's user data folder, its `Data` or its `Data/modules`, and returns the module's."""
    folder = foundry_folder or _usual_folder()
    if folder.name == "modules":
        folder = folder.parent
    data = folder if folder.name == "Data" else folder / "Data"
    target = data / "modules" / MODULE_ID
    try:
        if not data.is_dir():
            raise UserError(
                f"{folder} has no Data folder, so it is not Foundry's. Give the User Data Path from Foundry's "
                "Configuration tab or, for a hosted Foundry, upload the zip."
            )
        # Files of an earlier version must not linger.
        if (target / "module.json").exists():
            shutil.rmtree(target)
        for name, content in files(None).items():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (target / name).write_bytes(content)
    except OSError as fault:
        raise UserError(f"The module could not be written to {target}: {fault.strerror or fault}.") from fault
    return target


def _usual_folder() -> Path:
    """Foundry keeps its options in the default place even when they move the data elsewhere."""
    default = platformdirs.user_data_path("FoundryVTT", appauthor=False)
    try:
        return Path(json.loads((default / "Config/options.json").read_bytes())["dataPath"])
    except (OSError, ValueError, KeyError, TypeError):
        return default
