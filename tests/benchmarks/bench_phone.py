"""Seconds from opening a served chapter on a slow phone, with an empty cache, until its picture is drawn."""

import argparse
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.browser.harness import PHONE, ROOT, SETTLED, chromium, link, serving

SLOWDOWN = 4
NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
NOTE_THE_TIMES = f"""
    window.times = {{}};
    (function look() {{
        if (document.querySelector('#stage[data-knobs]')) times.controls ??= performance.now();
        if (({SETTLED})()) requestAnimationFrame(() => (times.picture = performance.now()));
        else requestAnimationFrame(look);
    }})();"""


def load(browser, url, slowdown=SLOWDOWN):
    """Seconds until the text and controls work and until the picture is drawn, and megabytes."""
    with browser.new_context(viewport=PHONE, is_mobile=True, has_touch=True) as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.add_init_script(NOTE_THE_TIMES)
        page.goto(url, timeout=0)
        page.wait_for_function("times.picture", polling=500, timeout=120_000)
        times = page.evaluate("times")
        size = page.evaluate("performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0)")
        return times["controls"] / 1000, times["picture"] / 1000, size / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapter", default="optimism")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="another checkout, to time in turn")
    parser.add_argument("--loads", type=int, default=3)
    args = parser.parse_args()
    with ExitStack() as stack, chromium() as browser:
        roots = filter(None, (args.beside, ROOT))
        urls = {root: link(stack.enter_context(serving(cwd=root)).url, args.chapter) for root in roots}
        for url in urls.values():
            load(browser, url, slowdown=1)  # the server draws the page
        loads = [{root: load(browser, url) for root, url in urls.items()} for _ in range(args.loads)]
    print("| Checkout | Controls, s | Picture, s | MB |\n|---|---|---|---|")
    for root in urls:
        medians = map(median, zip(*(each[root] for each in loads), strict=True))
        print("| {} | {:.2f} | {:.2f} | {:.2f} |".format(root, *medians))


if __name__ == "__main__":
    main()
