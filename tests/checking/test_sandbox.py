"""Reruns leave every file of the student's as the real run left it."""

# ruff: noqa: E501
import multiprocessing
import os

import numpy as np
import pytest

from splitlab.checking.execution.file_changes import FileChanges
from splitlab.checking.execution.program import read_program
from splitlab.checking.execution.sandbox import Sandbox
from splitlab.checking.reruns.session import Session
from splitlab.checking.reruns.target import find_targets
from tests.checking.analyses import check_code

ANALYSIS = """\
import os, pathlib, pickle, shutil, sys
import joblib, numpy as np, pandas as pd
from sklearn.linear_model import LinearRegression
df = pd.read_csv("houses.csv")
model = LinearRegression().fit(df[["area"]][:200], df.price[:200])
text = str(model.coef_)
out = OUT
WRITE
print(model.score(df[["area"]][200:], df.price[200:]))
"""
WRITES = {
    "open": "with open(out, 'w') as f: f.write(text)",
    "append": "with open(file=out, mode='a') as f: f.write(text)",
    "update": "with open(out, 'r+') as f: f.write(text)",
    "pathlib": "pathlib.Path(out).write_text(text); assert pathlib.Path(out).read_text() == text",
    "descriptor": "fd = os.open(out, os.O_WRONLY); os.write(fd, text.encode()); os.close(fd)",
    "replace": "pathlib.Path(out + '.new').write_text(text); os.replace(out + '.new', out)",
    "backup": "pathlib.Path(out).replace(out + '.old'); pathlib.Path(out).write_text(text)",
    "remove": "os.remove(out); assert not os.path.exists(out); open(out, 'x').close()",
    "truncate": "os.truncate(out, int(abs(model.coef_[0])) % 97); os.chmod(out, 0o600); os.utime(out)",
    "copy": "df.to_csv(out + '.new'); shutil.copy2(out + '.new', out); shutil.move(out + '.new', out + '.2')",
    "folder": "shutil.rmtree(out + 's', ignore_errors=True); os.makedirs(out + 's/a'); df.to_csv(out + 's/a/b')",
    "copytree": "os.makedirs(out + 's', exist_ok=True); df.to_csv(out + 's/a');"
    " shutil.copytree(out + 's', out + 't', dirs_exist_ok=True)",
    "tempfile": "import tempfile; f = tempfile.NamedTemporaryFile('w', dir=os.path.dirname(out), delete=False);"
    " f.write(text); f.close(); os.replace(f.name, out)",
    "input": "df.to_csv('houses.csv', index=False)",
    "pandas": "df.to_csv(out + '.gz'); df.to_csv(out + '.bz2'); df.to_csv(out + '.zip'); df.to_json(out);"
    " df.to_pickle(out); df[:3].to_excel(out + '.xlsx')",
    "arrow": "df.to_parquet(out); assert pd.read_parquet(out).equals(df); df.to_feather(path=out);"
    " df.to_parquet(out + 's', partition_cols=['rooms'])",
    "numpy": "np.save(out, df.price); np.savez(out, df.price); np.savetxt(out, df.price); df.price.values.tofile(out)",
    "memmap": "np.memmap(out, 'u1', 'r+')[0] = int(abs(model.coef_[0])) % 200",
    "joblib": "joblib.dump(model, out); assert joblib.load(out).coef_ == model.coef_",
    "pickle": "with open(out, 'wb') as f: pickle.dump(model, f)",
    "matplotlib": "import matplotlib; matplotlib.use('TkAgg'); import matplotlib.pyplot as plt;"
    " plt.figure(figsize=(1, 1)).text(0, 0, text); plt.savefig(out + '.png'); plt.show()",
    "sqlite": "import sqlite3; db = sqlite3.connect(out + '.db'); df.to_sql('t', db, if_exists='replace'); db.close()",
    "workers": "joblib.Parallel(2, 'threading')(joblib.delayed(df.to_csv)(out + n) for n in 'ab')",
    "subprocess": "import subprocess; subprocess.run([sys.executable, '-S', '-c', f'open({out!r}, \"w\").write({text!r})'])",
    "shell": "os.system(f'echo {model.coef_[0]} > {out}')",
    **{
        f"process by {method}": "import multiprocessing as mp; del __file__;"  # or the child runs the script
        f" p = mp.get_context({method!r}).Process(target=pathlib.Path(out).write_text, args=[text]);"
        " p.start(); p.join()"
        for method in multiprocessing.get_all_start_methods()
    },
    "raw file": "import io\nwith io.FileIO(out, 'w') as f: f.write(text.encode())",
    "parquet": "import pyarrow as pa, pyarrow.parquet as pq; pq.write_table(pa.Table.from_pandas(df), out)",
    "polars": "import polars as pl; pl.DataFrame({'a': df.price.values}).write_csv(out)",
    "matrix market": "from scipy.io import mmwrite; mmwrite(out + '.mtx', df[['price']].values)",
    "shelve": "import shelve\nwith shelve.open(out + '.shelf') as db: db['a'] = text",
    "sqlite uri": "import sqlite3; db = sqlite3.connect(f'file:{out}.db', uri=True);"
    " df.to_sql('t', db, if_exists='replace'); db.close()",
    "sqlite attach": "import contextlib, sqlite3\nwith contextlib.closing(sqlite3.connect(':memory:')) as db:"
    " db.execute(f'attach \"{out}.db\" as o');"
    " db.execute('create table if not exists o.t(a)'); db.execute('insert into o.t values (?)', [text]);"
    " db.commit()",
    "logging": "import logging; log = logging.getLogger(out); log.addHandler(logging.FileHandler(out)); log.error(text)",
    "never closed": "f = open(out, 'w'); f.write(text)",
    "link": "os.link(out, out + text[1:6]); open(out + text[1:6], 'w').close()",
}
USUAL = ("open", "append", "replace", "input", "numpy", "joblib", "sqlite", "shell", "polars", "logging")


def contents(folder):
    stats = {path: path.stat() for path in folder.rglob("*")}
    return {
        path: (each.st_mtime_ns, each.st_mode, path.is_file() and path.read_bytes())
        for path, each in stats.items()
    }


def rerun_on_other_labels(folder, write, out, monkeypatch, tmp_path_factory):
    """The rerun, once it is clear that it changed nothing."""
    (folder / "results").mkdir()
    (folder / "results" / "out").write_text("earlier")
    (path := folder / "analysis.py").write_text(ANALYSIS.replace("OUT", out).replace("WRITE", write))
    monkeypatch.chdir(folder)
    monkeypatch.setenv("RESULTS", str(folder / "results"))
    session = Session(read_program(path), False, tmp_path_factory.mktemp("scratch"))
    assert not session.first.failure
    before, evaluations = contents(folder), session.first.log.evaluations
    target = find_targets(session.first, evaluations[0], set())[0]
    rerun = session.rerun([target.scramble(np.arange(300))], evaluations)
    assert rerun.has_scrambled and contents(folder) == before
    return rerun


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("way", "is_absolute"),
    [pytest.param(way, False, marks=() if way in USUAL else pytest.mark.slow) for way in WRITES]
    + [(way, True) for way in ("pathlib", "folder", "polars", "arrow", "raw file", "sqlite attach")],
)
def test_whatever_writes_the_files_stay_as_the_first_run_left_them(
    way, is_absolute, folder, monkeypatch, tmp_path_factory
):
    out = repr(str(folder / "results" / "out") if is_absolute else "results/out")
    rerun = rerun_on_other_labels(folder, WRITES[way], out, monkeypatch, tmp_path_factory)
    assert rerun.log.evaluations, rerun.failure


@pytest.mark.parametrize("way", ["open", "replace", "polars", "sqlite"])
def test_a_path_that_the_code_works_out_is_safe_too(way, folder, monkeypatch, tmp_path_factory):
    out = "os.environ['RESULTS'] + '/out'"
    assert rerun_on_other_labels(folder, WRITES[way], out, monkeypatch, tmp_path_factory).log.evaluations


def test_a_score_that_needs_another_program_is_not_checked(folder):
    write = "import subprocess; done = subprocess.run([sys.executable, '-S', '-c', '1'])"
    result = check_code(folder, ANALYSIS.replace("OUT", "''").replace("WRITE", write))
    assert result.status == "not checked" and "starts another program" in result.verdict[1]


def test_a_rerun_starts_from_the_files_as_they_were(folder):
    write = "df.assign(price=df.price * 2)[:250].to_csv('houses.csv', index=False); os.mkdir('new')"
    assert check_code(folder, ANALYSIS.replace("OUT", "''").replace("WRITE", write)).status == "no leak found"


def test_the_sandbox_lets_go_afterwards(tmp_path, tmp_path_factory):
    plain, scratch = (open, os.stat, os.replace, os.path.realpath(".")), tmp_path_factory.mktemp("scratch")
    with Sandbox(scratch, FileChanges(scratch, [tmp_path], "")):
        (tmp_path / "during").write_text("a")
    (tmp_path / "after").write_text("a")
    assert [path.name for path in (*tmp_path.iterdir(), *scratch.iterdir())] == ["after"]
    assert (open, os.stat, os.replace, os.path.realpath(".")) == plain
