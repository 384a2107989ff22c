"""Checking the pictures and sounds that a GM or a tabletop sends."""

import io
import re

from spellrules import RuleError

MAX_FILE_BYTES = 1024 * 1024
MAX_PICTURE_SIDE = 4096
PORTRAIT_SIDE = 256
_PICTURE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# How WAV, Ogg and MP3 files begin. Only a browser ever decodes them.
_SOUND_START = re.compile(rb"RIFF....WAVE|OggS|ID3|\xff[\xe0-\xff]", re.DOTALL)


def portrait_from(picture: bytes) -> bytes:
    """A small square WebP with none of the file's metadata. It is slow, so run it in a thread."""
    # Importing Pillow would slow every start of the daemon.
    from PIL import Image, ImageOps

    _check_size(picture, "picture")
    too_large = RuleError(f"`picture`: it may be at most {MAX_PICTURE_SIDE} pixels on each side.", "limit")
    try:
        with Image.open(io.BytesIO(picture), formats=_PICTURE_FORMATS) as image:
            if max(image.size) > MAX_PICTURE_SIDE:
                raise too_large
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except RuleError:
        raise
    except (OSError, ValueError, SyntaxError):
        raise RuleError("`picture`: that is not a whole PNG, JPEG, WebP or GIF picture.", "bad_request") from None
    # In a tall picture, the face is near the top.
    square = ImageOps.fit(upright, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.1))
    square.info.clear()
    encoded = io.BytesIO()
    square.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def check_sound(sound: bytes) -> None:
    _check_size(sound, "sound")
    if not _SOUND_START.match(sound):
        raise RuleError("`sound`: that is not a WAV, Ogg or MP3 file.", "bad_request")


def _check_size(file: bytes, field: str) -> None:
    if len(file) > MAX_FILE_BYTES:
        raise RuleError(f"`{field}`: the file may be at most 1 MB.", "limit")
