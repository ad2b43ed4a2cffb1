"""Running the pages' own modules outside a browser, in the Node that Playwright brings."""

import json
import shutil
import subprocess
from pathlib import Path

import playwright

from splitlab.static import STATIC

_NODE = shutil.which("node", path=Path(playwright.__file__).with_name("driver"))
# Stands in for the page's import map.
_PRELUDE = """
import { readFileSync } from "node:fs";
const { folder, stand_ins, given } = JSON.parse(readFileSync(0, "utf8"));
const address = (name) => {
  const source = stand_ins[name] ?? readFileSync(`${folder}/${name}.js`, "utf8");
  const linked = source.replace(/from "splitlab\\/(.+?)"/g, (_, other) => `from "${address(other)}"`);
  return `data:text/javascript;base64,${Buffer.from(linked).toString("base64")}`;
};
const load = (name) => import(address(name));
"""


def run_js(body, given=None, stand_ins=None):
    """What an async function's body returns. It can read `given`, and `await load("task-rules")`."""
    script = f"{_PRELUDE}\nconsole.log(JSON.stringify(await (async () => {{{body}}})()));"
    sent = json.dumps({"folder": str(STATIC / "js"), "stand_ins": stand_ins or {}, "given": given})
    command = [_NODE, "--input-type=module", "--eval", script]
    result = subprocess.run(command, input=sent, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr[-2000:]
    return json.loads(result.stdout)
