"""`spellbridge`, with one script added to each page to record its errors. WebKit's driver does not report them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from spellbridge.cli.main import main
from spellbridge.server import web

if __name__ == "__main__":
    with TemporaryDirectory() as copies:
        files = web._files()
        files["/watch-errors.mjs"] = Path(__file__).with_name("watch-errors.mjs")
        for address, file in files.items():
            if file.suffix == ".html":
                files[address] = Path(copies, file.parent.name, file.name)
                files[address].parent.mkdir(exist_ok=True)
                watched = file.read_bytes().replace(b"<head>", b'<head><script src="/watch-errors.mjs"></script>')
                files[address].write_bytes(watched)
        main()
