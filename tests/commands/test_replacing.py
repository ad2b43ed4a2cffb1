"""Every command replaces only what SplitLab wrote, and otherwise stops before it writes anything."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from splitlab.commands._main import main
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.errors import InputError
from splitlab.files import is_our_page, require_replaceable_page, require_writable, write_whole
from splitlab.report_page import whole_page
from splitlab.web.export import offline
from splitlab.web.outline import outline_of
from splitlab.web.runtime import release

MINE = '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>Week 3 · SplitLab</title>'
RELEASED = Path(__file__).with_name("released")  # real files of version 0.1.0, less their bulk


def held(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def refused(tmp_path, capsys):
    def run(*arguments):
        before = held(tmp_path)
        assert main(list(map(str, arguments))) == 2
        assert held(tmp_path) == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


@pytest.fixture
def runtime(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    for name in release.FILES:
        (folder / name).write_text(name)
    (folder / "package.json").write_text(json.dumps({"name": "pyodide", "version": release.PYODIDE}))
    return folder


def export(out, *slugs, plan=()):
    return list(offline.export(slugs, out, plan))


@pytest.mark.parametrize("name", ["index.html", "glossary.html"])
def test_an_export_stops_at_a_page_of_the_users(name, tmp_path, refused):
    (tmp_path / name).write_text(MINE, encoding="utf-8")
    assert name in refused("export", "glossary", "--live", "--out", tmp_path)


def test_an_export_stops_at_a_folder_named_like_a_page(tmp_path, refused):
    (tmp_path / "index.html").mkdir()
    assert "index.html" in refused("export", "glossary", "--out", tmp_path)


def test_shared_files_never_take_the_place_of_the_users(tmp_path, runtime, refused):
    mine = [tmp_path / name for name in ("runtime/pyodide.mjs", "runtime/notes.js")]
    for path in mine:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
    command = ["export", "glossary", "--live", "--runtime", str(runtime), "--out", str(tmp_path)]
    assert main(command) == main(command) == 0
    assert [path.read_text() for path in mine] == ["mine"] * 2
    edited = next(tmp_path.glob("runtime/pyodide-mjs-*.js"))
    for text in ("alert(1);\n" + edited.read_text(), edited.read_text() + "alert(1);\n"):
        edited.write_text(text)
        assert edited.name in refused(*command)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"Glossary", b"Our words"),
        (b" \xc2\xb7 SplitLab</title>", b"</title>"),
        (b"</html>", b"</html><!-- mine -->"),
        (b'">\n<meta', b'" />\n    <meta'),
        (b'id="config">{', b'id="config">{,'),
    ],
    ids=["words", "title", "addition", "formatter", "broken"],
)
def test_an_edited_page_is_kept(old, new, tmp_path, refused):
    page = export(tmp_path, "glossary")[0]
    page.write_bytes(edited := page.read_bytes().replace(old, new))
    assert "glossary.html has been changed" in refused("export", "progress", "glossary", "--out", tmp_path)
    is_listed = b'href="glossary.html"' in export(tmp_path, "progress")[0].read_bytes()
    assert page.read_bytes() == edited and is_listed == (b"{," not in new)


def test_a_page_without_its_checksum_does_not_pass_for_an_old_one(tmp_path, refused):
    page = export(tmp_path, "glossary")[0]
    page.write_bytes(re.sub(rb'<meta name="checksum".*\n', b"", page.read_bytes()))
    assert page.name in refused("export", "glossary", "--out", tmp_path)


def test_other_line_ends_are_no_edit(tmp_path):
    for page in export(tmp_path, "glossary"):
        page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert not any(b"\r\n" in page.read_bytes() for page in export(tmp_path, "glossary"))


def test_a_page_that_is_edited_during_an_export_is_kept(tmp_path):
    index = export(tmp_path, "glossary")[-1]
    under_way = offline.export(["glossary"], tmp_path)
    next(under_way)
    index.write_bytes(edited := index.read_bytes().replace(b"A good score", b"A fine score"))
    with pytest.raises(InputError, match="has been changed"):
        next(under_way)
    assert index.read_bytes() == edited


@pytest.mark.parametrize(("command", "file"), [("audit", "data.csv"), ("check", "code.py")])
def test_an_edited_report_is_kept(command, file, tmp_path, refused):
    (tmp_path / file).write_text("x,y\n")
    write_whole(report := tmp_path / "report.html", whole_page(command, file, "<p>No leak.</p>"))
    require_replaceable_page(report)
    report.write_bytes(report.read_bytes().replace(b"No leak.", b"No leak. Well done!"))
    assert "has been changed" in refused(command, tmp_path / file, "--target", "y", "--report", report)


def assert_pages_agree(folder, slugs):
    for page in folder.glob("*.html"):
        assert set(re.findall(r'<li data-slug="([\w-]+)"', page.read_text(encoding="utf-8"))) == slugs, page


def test_earlier_pages_follow_a_changed_course_and_keep_their_runtime(tmp_path, runtime, monkeypatch):
    list(offline.export(["code-lab"], tmp_path, runtime=runtime))
    monkeypatch.setitem(outline_of("code-lab", False), "tasks", [{"id": "a-new-task"}])
    export(tmp_path, "progress")
    assert_pages_agree(tmp_path, {"code-lab", "progress"})
    assert all(b"a-new-task" in page.read_bytes() for page in tmp_path.glob("*.html"))
    assert b'"url":"runtime/pyodide-mjs-' in (tmp_path / "code-lab.html").read_bytes()


def test_an_export_waits_for_another_to_the_same_folder(tmp_path):
    first = offline.export(["glossary"], tmp_path)
    next(first)
    with ThreadPoolExecutor() as threads:
        second = threads.submit(export, tmp_path, "progress")
        assert wait([second], timeout=0.5).not_done
        list(first)
    assert_pages_agree(tmp_path, {"glossary", "progress"})
    assert len(second.result()) == len(list(tmp_path.iterdir())) == 3


def test_only_our_pages_stay_listed(tmp_path):
    export(tmp_path, "progress")
    (tmp_path / "time.html").write_text(MINE, encoding="utf-8")
    shutil.copy(tmp_path / "progress.html", tmp_path / "folds.html")
    shutil.copy(RELEASED / "report.html", tmp_path / "groups.html")
    shutil.copy(RELEASED / "plain.html", tmp_path / "rare-class.html")
    page = export(tmp_path, "glossary")[0].read_text(encoding="utf-8")
    slugs = ("progress", "rare-class", "time", "folds", "groups")
    assert [slug for slug in slugs if f'href="{slug}.html"' in page] == ["progress", "rare-class"]


@pytest.mark.parametrize("kind", ["plain", "live", "lesson", "report"])
def test_pages_of_the_first_release_are_ours(kind, tmp_path):
    shutil.copy(RELEASED / f"{kind}.html", tmp_path / "index.html")
    export(tmp_path, "glossary")
    assert is_our_page(tmp_path / "index.html")
    assert "glossary.html" in (tmp_path / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        ([PlannedChapter("time")], [PlannedChapter("folds")], "another lesson"),
        ([PlannedChapter("time")], [], "a lesson"),
        ([], [PlannedChapter("time")], "a plain export"),
    ],
)
def test_lessons_do_not_mix(first, second, said, tmp_path):
    export(tmp_path, "progress", plan=first)
    before = held(tmp_path)
    with pytest.raises(InputError, match=f"holds {said}"):
        export(tmp_path, "glossary", plan=second)
    assert held(tmp_path) == before
    export(tmp_path, "progress", plan=second)  # it leaves no page of the first behind
    assert held(tmp_path) != before


def test_a_lesson_of_the_first_release_does_not_mix_either(tmp_path, refused):
    shutil.copy(RELEASED / "lesson.html", tmp_path / "rare-class.html")
    assert "holds a lesson" in refused("export", "glossary", "--out", tmp_path)


@pytest.mark.parametrize(
    "command", [("audit", "--target", "y", "--report"), ("split", "--out")], ids=lambda command: command[0]
)
def test_a_report_or_a_split_stops_at_a_file_of_the_users(command, tmp_path, refused):
    (tmp_path / "data.csv").write_text("x,y\n" + "1,0\n2,1\n" * 20)
    (tmp_path / "thesis.html").write_text(MINE, encoding="utf-8")
    assert "thesis.html" in refused(command[0], tmp_path / "data.csv", *command[1:], tmp_path / "thesis.html")


def test_an_edited_split_file_is_kept(tmp_path, refused):
    (tmp_path / "data.csv").write_text("x\n" + "\n".join(map(str, range(0, 400, 7))))
    command = ["split", str(tmp_path / "data.csv"), "--out", str(split := tmp_path / "split.json")]
    assert main(command) == main(command) == 0
    split.write_text(json.dumps(json.loads(split.read_text()) | {"notes": ["For the paper."]}))
    assert "has been changed" in refused(*command)


def test_a_runtime_replaces_its_own_copy_and_not_the_users_pyodide(tmp_path, runtime, refused, monkeypatch):
    def fetch(_client, _package, _command, into):
        shutil.copytree(runtime, Path(into, "package"), dirs_exist_ok=True)
        shutil.copy(runtime / release.WHEEL, into)
        archive = shutil.make_archive(str(Path(into, "npm")), "gztar", into, "package")
        Path(archive).replace(Path(into, f"pyodide-{release.PYODIDE}.tgz"))

    monkeypatch.setattr(release, "_fetch", fetch)
    monkeypatch.setattr(shutil, "which", lambda _name: "npm")
    (tmp_path / "python_stdlib.zip").write_text("mine")
    assert "python_stdlib.zip" in refused("runtime", tmp_path)
    (tmp_path / "python_stdlib.zip").unlink()
    assert main(["runtime", str(tmp_path)]) == main(["runtime", str(tmp_path)]) == 0
    (tmp_path / "pyodide-lock.json").write_text("with a package of the user's")
    assert "pyodide-lock.json has been changed" in refused("runtime", tmp_path)
    (tmp_path / "package.json").write_text('{"name": "pyodide", "version": "0.1"}')
    assert main(["runtime", str(tmp_path)]) == 0
    assert release.is_gathered(tmp_path)
    (tmp_path / "package.json").write_text('{"name": "pyodide", "version": "0.1"}')
    (tmp_path / "pyodide.js").write_text("a download of the user's")
    assert "package.json" in refused("runtime", tmp_path)


def test_a_link_stays_a_link(tmp_path):
    try:
        (tmp_path / "link").symlink_to(tmp_path / "target")
    except OSError:
        pytest.skip("needs the right to make links")
    write_whole(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "target").read_text() == "new"


def test_a_folder_that_refuses_files_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def deny(*args):
        tries.append(args)
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as windows, pytest.raises(OSError, match="cannot write to this folder"):
        windows.setattr("os.name", "nt")  # where `tempfile` takes this error for a name that is in use
        windows.setattr("os.open", deny)
        require_writable(tmp_path)
    assert len(tries) == 1
