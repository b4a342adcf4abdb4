"""The player and one payload as an HTML page that works offline."""

import json
from html import escape

from itss.player.bundle import CSS, HTML, JS
from itss.player.schema import PlayerPayload
from itss.plotting.colors import ACCENT


def build_replay_page(payload: PlayerPayload) -> str:
    # Escaping "<" keeps a label such as </script> inside the data.
    data = json.dumps({"payload": payload, "reserved_height_rem": 9}).replace("<", "\\u003c")
    result, *provenance = map(escape, payload["export_text"])
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>ITSS-FPCM replay</title>
<style>
:root {{
  color-scheme: light dark;
  --st-font: system-ui, sans-serif;
  --st-text-color: #22252b;
  --st-background-color: #fff;
  --st-border-color: #8886;
  --st-primary-color: {ACCENT};
}}
@media (prefers-color-scheme: dark) {{
  :root {{ --st-text-color: #ecedf0; --st-background-color: #14161b; }}
}}
body {{ margin: 1rem; color: var(--st-text-color); background: var(--st-background-color); }}
h1 {{ margin: 0; font: 600 1.1rem var(--st-font); }}
main > p {{ margin: 0.3rem 0 0.7rem; font: 0.85rem var(--st-font); }}
{CSS}
</style>
<main>
<h1>{result}</h1>
<p>{" ".join(provenance)}</p>
{HTML}
</main>
<script type="module">
{JS}
mountPlayer({{ parentElement: document, data: {data} }});
</script>
</html>
"""
