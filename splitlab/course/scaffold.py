"""Writing a teacher's first course folder."""

from collections.abc import Sequence
from pathlib import Path

from sklearn.datasets import load_wine

from splitlab.course import contents
from splitlab.course.folders import APP, package_name
from splitlab.errors import InputError
from splitlab.files import require_writable, write_whole

STARTER = Path(__file__).with_name("starter")


def start_course(folder: Path, copied: Sequence[str] = ()) -> list[Path]:
    """The files that were written. If any is there already, none is written."""
    ours = [slug for slug, entry in contents.our_entries().items() if entry.is_chapter]
    lessons = (f"chapters/{package_name(contents.require(slug, ours))}/lesson.md" for slug in copied)
    files = {name: (APP / name).read_bytes() for name in lessons}
    if not (folder / contents.FILE).exists():
        files = _starter() | files
    elif not files:
        raise InputError(f"{folder} is a course folder already. Add to it with --copy, or name a new one.")
    for name in files:
        if (folder / name).exists():
            raise InputError(f"{folder / name} exists. Move it, or write somewhere else.")
    for name, content in files.items():
        require_writable((folder / name).parent)
        write_whole(folder / name, content)
    return [folder / name for name in files]


def _starter() -> dict[str, bytes]:
    paths = (path for path in sorted(STARTER.rglob("*.*")) if path.suffix != ".pyc")
    wine = load_wine(as_frame=True)
    table = wine.data.assign(grape=[f"grape {number + 1}" for number in wine.target])
    return {path.relative_to(STARTER).as_posix(): path.read_bytes() for path in paths} | {
        "chapters/my_data/data.csv": table.to_csv(index=False).encode()
    }
