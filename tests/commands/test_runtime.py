import json
import shutil
import sys

import pytest

from splitlab.commands._main import main
from splitlab.web.runtime import release
from splitlab.web.runtime.bundles import FROM_CDN
from tests.browser.harness import free_port
from tests.browser.in_python import local_runtime


def test_the_default_addresses_are_the_ones_that_the_release_itself_names():
    lock = json.loads((local_runtime() / "pyodide-lock.json").read_text())
    loader = (local_runtime() / "pyodide.mjs").read_text()
    before, _, after = release.CDN.partition(release.PYODIDE)
    assert f"`{before}${{" in loader and f"}}{after}/`" in loader and f'"{release.PYODIDE}"' in loader
    assert lock["info"]["python"].startswith(f"{release.PYTHON}.")
    assert not lock["packages"]["numpy"]["depends"]
    assert f"{release.CDN}/{lock['packages']['numpy']['file_name']}" in [
        each.url for each in FROM_CDN.bundles
    ]


def test_without_npm_the_message_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["runtime", str(tmp_path / "runtime")]) == 2
    assert "Install Node.js" in capsys.readouterr().err
    assert not (tmp_path / "runtime").exists()


def test_a_failed_fetch_is_one_line_and_leaves_the_folder_as_it_was(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _name: sys.executable)  # which fails on npm's arguments
    (tmp_path / "pyodide.mjs").write_text("earlier")
    assert main(["runtime", str(tmp_path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "npm could not fetch pyodide@" in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_another_projects_manifest_is_not_overwritten(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _name: sys.executable)
    (tmp_path / "package.json").write_text('{"name": "my-site"}')
    assert main(["runtime", str(tmp_path)]) == 2
    assert "another project's package.json" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["export", "serve"])
def test_a_folder_without_the_runtime_is_refused_before_any_work(command, tmp_path, capsys):
    options = (
        ["--live", "--out", str(tmp_path / "site")] if command == "export" else ["--port", str(free_port())]
    )
    assert main([command, *options, "--runtime", str(tmp_path)]) == 2
    assert f"splitlab runtime {tmp_path}" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_another_release_does_not_count(tmp_path):
    for name in release.FILES:
        (tmp_path / name).touch()
    for version in ("0.27.0", release.PYODIDE):
        (tmp_path / "package.json").write_text(json.dumps({"name": "pyodide", "version": version}))
        assert release.is_gathered(tmp_path) == (version == release.PYODIDE)


def test_a_runtime_that_no_page_would_use_is_refused(tmp_path, capsys):
    assert main(["export", "time", "--runtime", str(local_runtime()), "--out", str(tmp_path)]) == 2
    assert "Add --live" in capsys.readouterr().err
