"""Running the examples in a page of the manual. docs/architecture.md says how to write one."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from splitlab.commands._main import build_parser

SETUP = Path(__file__).with_name("doc_setup")
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
_FILE = re.compile(r'title="(.+?)"')
_COMMAND = re.compile(r"^\$ (.*)\n", re.MULTILINE)


def run_doctest(test):
    said = []
    failed, _ = doctest.DocTestRunner(optionflags=LOOSELY).run(test, out=said.append, clear_globs=False)
    assert not failed, "".join(said)


def run_page(page):
    """In the present folder. The blocks of a page share their names and their files."""
    names = {"__name__": "__main__"}
    if (setup := SETUP / f"{page.stem}.py").exists():
        exec(compile(setup.read_text(encoding="utf-8"), setup, "exec"), names)
    for block in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if block.type != "fence":
            continue
        language, text, line = block.info.partition(" ")[0], block.content, block.map[0] + 1
        if named := _FILE.search(block.info):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(text, encoding="utf-8")
        elif language == "pycon" or (language == "python" and text.startswith(">>>")):
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
            run_doctest(test)
            names |= test.globs
        elif language == "python":
            exec(compile("\n" * line + text, page, "exec"), names)
        elif language == "console":
            _run_commands(text.replace("\\\n", ""), f"{page.name}, line {line}")
        elif language in ("sh", "bash", ""):
            _parse_commands(text.replace("\\\n", ""))


def _run_commands(text, where):
    _, *parts = _COMMAND.split(text)
    assert parts, f"{where}: a console block needs a command after `$ `."
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        program, *arguments = shlex.split(command, comments=True)
        assert program in ("splitlab", "python"), f"{where}: only splitlab and python can be run."
        start = [sys.executable, *(["-m", "splitlab"] if program == "splitlab" else [])]
        done = subprocess.run(
            [*start, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        same = doctest.OutputChecker().check_output(shown, done.stdout, LOOSELY)
        assert same if shown.strip() else not done.returncode, f"{where}: `{command}` said\n{done.stdout}"


def _parse_commands(text):
    """A command that would serve or take long is not run, but its options must exist."""
    for line in text.splitlines():
        if line.startswith("splitlab "):
            arguments = shlex.split(re.split(r" (?:[|>]|&&) ", line)[0], comments=True)[1:]
            try:
                build_parser().parse_args(arguments)
            except SystemExit as stop:
                assert not stop.code, f"splitlab refuses `{line}`"
