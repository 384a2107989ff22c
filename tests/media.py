"""Small pictures and sounds to upload."""

import io
import wave

from PIL import Image


def picture(colour="teal", size=(64, 64), kind="PNG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def wav(seconds=0.25):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(int(16000 * seconds)))
    return file.getvalue()
