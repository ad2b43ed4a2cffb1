"""The HTML that a teacher pastes into a course page."""

from markupsafe import Markup

FIXED_HEIGHT = 760  # shows controls and picture together where the host page strips the script
# Sources open in a new tab, where the other site must be free of our sandbox to work.
SANDBOX = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"

_FRAME = Markup(
    '<iframe src="{}" title="SplitLab: {}" sandbox="{}" loading="lazy"\n'
    '  style="width:100%;height:{}px;border:0"></iframe>'
)
RESIZER = """<script>
addEventListener("message", ({ source, data }) => {
  for (const frame of document.querySelectorAll("iframe"))
    if (frame.contentWindow === source && data?.splitlabHeight > 0)
      frame.style.height = data.splitlabHeight + "px";
});
</script>"""


def iframe(address: str, title: str, *, own_origin: bool = False) -> str:
    """With no origin of its own, a page has no websocket and, from disk, can open no other file."""
    sandbox = SANDBOX + (" allow-same-origin" if own_origin else "")
    return str(_FRAME.format(address, title, sandbox, FIXED_HEIGHT))
