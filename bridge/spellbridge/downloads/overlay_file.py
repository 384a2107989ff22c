"""The local file for an OBS that starts before the daemon.

OBS never retries a page that failed to load. This one always loads, waits for the daemon, and then replaces itself with
the real overlay. It therefore never goes out of date, and OBS applies the source's custom CSS, which it would not do
inside a frame.

It looks for the daemon with a WebSocket. OBS serves local files as http://absolute/, and Chromium may refuse such a
page's ordinary requests to this computer.
"""

from html import escape

PAGE = """<!doctype html>
<html lang="en" data-socket="{socket}/ws" data-overlay="{origin}/overlay?{query}">
<meta charset="utf-8">
<title>Spellbridge overlay</title>
<!-- In OBS, add a Browser source, tick "Local file" and choose this file. It is blank until Spellbridge runs. -->
<script>
const {{ socket, overlay }} = document.documentElement.dataset;

function lookForDaemon() {{
  const probe = new WebSocket(socket);
  probe.onclose = () => setTimeout(lookForDaemon, 2000);
  probe.onopen = () => {{
    probe.close();
    location.replace(overlay);
  }};
}}

lookForDaemon();
</script>
</html>
"""


def render(origin: str, query: str) -> str:
    """Return the file that opens `origin`/overlay?`query` as soon as the daemon answers there."""
    socket = origin.replace("http", "ws", 1)
    return PAGE.format(origin=escape(origin), socket=escape(socket), query=escape(query))
