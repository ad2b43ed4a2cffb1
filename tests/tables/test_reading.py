import bz2
import gzip
import io
import lzma
import pickle
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from splitlab.errors import InputError
from splitlab.tables.reading import read_table
from splitlab.tables.text import TEXT

SHARED = Path(__file__).parents[3] / "shared" / "data"
CLEAN = "id,date,amount,name\n007,2024-01-15,1234.5,José\n7,2024-02-03,,Ann Lee\n8,2024-03-25,-3.25,Bob\n"
EXPECTED = pd.DataFrame(
    {
        "id": ["007", "7", "8"],
        "date": pd.to_datetime(["2024-01-15", "2024-02-03", "2024-03-25"]).as_unit("us"),
        "amount": [1234.5, np.nan, -3.25],
        "name": ["José", "Ann Lee", "Bob"],
    }
)
EXPECTED = EXPECTED.astype({"id": TEXT, "name": TEXT})
CUT = CLEAN.index("7,2024-02")
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def dated(*spellings):
    text = CLEAN
    for iso, spelling in zip(["2024-01-15", "2024-02-03", "2024-03-25"], spellings, strict=True):
        text = text.replace(iso, spelling)
    return text


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


ROWS = [list(EXPECTED), *EXPECTED.astype(object).where(EXPECTED.notna(), None).to_numpy().tolist()]
SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1234", "1.234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "declared separator": "sep=;\n" + SEMICOLONS,
    "currency": CLEAN.replace("1234.5", "$1234.5").replace("-3.25", "($3.25)"),
    "units": CLEAN.replace("1234.5", "1234.5 kg").replace("-3.25", "−3.25 kg"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "title": "Sales, by day\n\n" + CLEAN,
    "padded title": "Sales,,,\nExported,2024-05-01,,\n,,,\n" + CLEAN,
    "units row": CLEAN.replace("name\n", "name\n,,EUR,\n"),
    "empty rows": CLEAN.replace("José\n", "José\n\n  \n,,,\n") + "\n,,,\n",
    "totals": CLEAN + "Total,,1231.25,\nSource: the ledger\n",
    "repeated header": CLEAN.replace("José\n", "José\nid,date,amount,name\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", " , ").replace("Ann Lee", '"Ann Lee"'),
    "question mark": CLEAN.replace(",,", ",?,"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "dash": CLEAN.replace(",,", ",-,"),
    "day first": dated("15/01/2024", "03/02/2024", "25/03/2024"),
    "month first": dated("1/15/24", "2/3/24", "3/25/24"),
    "points": dated("15.01.2024", "03.02.2024", "25.03.2024"),
    "month names": dated("15 Jan 2024", '"February 3, 2024"', "25-Mar-24"),
    "clock": dated("1/15/2024 12:00 AM", "2/3/2024 0:00", "3/25/2024 00:00:00"),
    "zones": dated("2024-01-15T01:00+01:00", "2024-02-03T00:00Z", "2024-03-25T02:00+02:00"),
    "serial dates": dated("45306", "45325", "45376"),
    "xlsx": workbook(ROWS),
    "xlsx with a cover and a title": workbook([["Read me"]], [["Sales"], [], *ROWS]),
    "joined files": b"".join(
        part.encode("utf-8-sig") for part in (CLEAN[:CUT], '"id",date,amount,name\n' + CLEAN[CUT:])
    ),
    "joined, in capitals": CLEAN[:CUT] + "ID,DATE,AMOUNT,NAME\n" + CLEAN[CUT:],
    "comments": "# a line about the data\n" * 300 + CLEAN[:CUT] + "# later, by Ann\n" + CLEAN[CUT:],
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode("utf-16")),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped({"README.md": "Hello", "sales/a.csv": SEMICOLONS, "__MACOSX/sales/._a.csv": "x"}),
    "zipped xlsx": zipped({"a.xlsx": workbook(ROWS)}),
    "json lines": EXPECTED.to_json(orient="records", lines=True, date_format="iso"),
    "json list": EXPECTED.to_json(orient="records", indent=2, date_format="iso"),
    "single spaces": EXPECTED.to_csv(sep=" ", index=False, na_rep="NA"),
    "parquet": EXPECTED.to_parquet(),
    "parquet with an index": EXPECTED.set_index("id").to_parquet(),
}


def read(content, **options):
    return read_table(content.encode() if isinstance(content, str) else content, **options)


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_clean_table(form):
    pd.testing.assert_frame_equal(read(SAVED[form]), EXPECTED)


@pytest.mark.parametrize(
    ("name", "separator"),
    [
        ("bank.csv", ";"),
        ("penguins.csv", ","),
        ("parkinsons_updrs.data", ","),
        ("winequality-white.csv", ";"),
    ],
)
def test_real_files_match_pandas(name, separator):
    if not SHARED.is_dir():
        pytest.skip("the outside data folder is absent")
    expected = pd.read_csv(SHARED / name, sep=separator)
    pd.testing.assert_frame_equal(read_table(SHARED / name), expected, check_dtype=False)


def test_what_was_left_out_is_noted():
    assert read("a,b\n1,2\n").attrs["notes"] == ()
    notes = " ".join(read("Sales\n\n" + SAVED["totals"]).attrs["notes"])
    assert "line 3" in notes
    assert "'Total'" in notes


def test_a_cell_merged_over_several_rows_belongs_to_each():
    book = openpyxl.Workbook()
    for row in ([], [None, "who", "y"], [None, "a", 1], [None, None, 2], [None, None, 3], [None, "b", 4]):
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue())["who"].fillna("").tolist() == ["a", "a", "", "b"]


def test_a_first_row_of_words_is_not_taken_for_the_header():
    df = read("a,b,,d\nx,NA,y,z\nx,1,y,w\nv,2,u,w\n")
    assert (list(df), len(df)) == (["a", "b", "Unnamed: 2", "d"], 3)


def test_short_rows_keep_their_place():
    df = read("a,b,c\n1,2,3\n\n4,5\n7,8,9\n")
    np.testing.assert_array_equal(df, [[1, 2, 3], [4, 5, np.nan], [7, 8, 9]])


def test_long_keys_and_words_for_nothing_stay_text():
    df = read("key,insurance\n12345678901234567890,None\n12345678901234567891,Full\n")
    assert df["key"].nunique() == 2
    assert df["insurance"].tolist() == ["None", "Full"]


def test_one_late_accent_or_word_is_not_missed():
    df = read(("a,b\n" + "1,2\n" * 70_000 + "3,é\n").encode("cp1252"))
    assert df["b"].iloc[-1] == "é"


def test_ambiguous_dates_stay_text_until_their_order_is_given():
    text = "when,y\n03/04/2026,1\n05/04/2026,2\n"
    assert read(text)["when"][0] == "03/04/2026"
    assert read(text, day_first=True)["when"][0] == pd.Timestamp("2026-04-03")
    assert read(text, day_first=False)["when"][0] == pd.Timestamp("2026-03-04")


def test_an_ambiguous_mark_follows_the_other_columns_or_the_option():
    assert read("a;b\n1.234;0,5\n950;2\n")["a"].tolist() == [1234, 950]
    assert read("a;b\n1.234;0.5\n950;2\n")["a"].tolist() == [1.234, 950]
    assert read("a;b\n1,234;x\n950;y\n", decimal=",")["a"].tolist() == [1.234, 950]


def test_another_code_page_can_be_named():
    assert list(read("имя,y\nа,1\n".encode("cp1251"), encoding="cp1251")) == ["имя", "y"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("\n \n", "empty"),
        ("a,b\n", "no rows"),
        (CLEAN + "name,amount,date,id\nCy,1,2024-04-01,9\n", "line 5 names the columns again"),
        ('"a,b,c"\n"1,2,3"\n', "a single cell"),
        ("a,b\n1,2\n3,4,5\n6,7\n8,9\n", "line 3 has 3 cells"),
        ('a,b\n1,"x\n2,y\n', "line 2 is never closed"),
        ('a,b\n"1,x\n2,y\n', "line 2 is never closed"),
        ("a;b\n1,234;x\n950;y\n", "--decimal"),
        (bytes(range(256)) * 4, "not a CSV"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
        ("\n<!doctype html><html><body>Sign in, please</body></html>", "a web page, not a table"),
        ("version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS"),
        ("% Iris\n@RELATION iris\n@data\n1,2\n", "ARFF"),
        (pickle.dumps(EXPECTED), "pickle"),
        (zipped({"word/document.xml": "<a/>"}), "Word"),
        (zipped({"a.png": "x", "b.png": "y"}), "no table, only 'a.png' and 'b.png'"),
        (gzip.compress(CLEAN.encode())[:-12], "incomplete"),
        ('{"a": 1}\n{"a": [2]}\n', "'a' holds lists"),
        ('{"a": 1}\n{"a": 2\n', "line 2 is broken"),
        ('a,b,c\n1,"x,2\n3,y,4\n5,z,a lot,6\n', "line 2 is never closed"),
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n4.7,3.2,setosa\n5.4,3.9,setosa\n", "no header.*--no-header"),
        ("ham\tHello\nspam\tWin\n" + "".join(f"ham\tSee you at {n}\n" for n in range(9)), "no header"),
        (",".join(f"g{n}" for n in range(25_001)), "25,001 columns"),
        (SAVED["xlsx"][:500], "damaged"),
        (SAVED["parquet"][:-20], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "Save it as"),
        (pd.DataFrame({"tags": [[1], [2]]}).to_parquet(), "'tags' holds lists"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value and len(value) < 50 else "",
)
def test_unreadable_files_are_refused_with_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_sheet_with_the_named_columns_is_read_and_never_a_hidden_one():
    table = [["who", "y"], *([f"p{n}", n % 3] for n in range(30))]
    legend = [["Column", "Meaning"], ["who", "The person"], ["y", "The score"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(table, legend, table[:9], [["a", "b"], *table[1:]])))
    book.worksheets[0].sheet_state, book.active = "hidden", 1
    book.save(saved := io.BytesIO())
    df = read(saved.getvalue(), columns=["Y"])
    assert (len(df), df.attrs["sheet"], df.attrs["sheets"]) == (8, "Sheet2", ("Sheet1", "Sheet2", "Sheet3"))
    assert read(saved.getvalue()).attrs["sheet"] == "Sheet2"
    assert list(read(saved.getvalue(), columns=["b"])) == ["a", "b"]


def test_sheets_called_train_and_test_are_told_apart():
    archive = zipped({"test.csv": "x,y\n1,2\n", "train.csv": "x,y\n3,4\n"})
    assert [read(archive, test=test)["x"][0] for test in (False, True)] == [3, 1]


def test_the_tables_of_a_zip_file_are_its_sheets():
    archive = zipped({"test.csv": "x,z\n1,2\n", "train.csv": "x;y\n1,5;2\n3;4\n"})
    assert read(archive, columns=["y"])["x"].tolist() == [1.5, 3]
    assert list(read(archive, sheet="test.csv")) == ["x", "z"]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("closing", ['a 15"', '"Hi" she said', "fine"])
def test_a_stray_quote_loses_no_row(separator, closing):
    remarks = ["fine"] * 40
    remarks[5], remarks[30] = '"Best ever', closing
    df = read(f"n{separator}remark\n" + "".join(f"{n}{separator}{text}\n" for n, text in enumerate(remarks)))
    assert df["n"].tolist() == list(range(40))
    assert "line 7" in df.attrs["notes"][0]


def test_a_true_cell_of_several_lines_stays_one():
    letters = pd.DataFrame({"kind": ["a", "b"], "text": ["Dear Ann,\nYes, do\nBest, Bob", "x" * 200_000]})
    for df in (letters, letters.assign(n=[1, 2])):
        assert read(df.to_csv(index=False))["text"].tolist() == letters["text"].tolist()


def test_rows_named_as_r_names_them():
    df = read('"x"\t"y"\n"Mazda"\t1\t2\n"Fiat"\t3\t4\n')
    assert df.to_dict("list") == {"Unnamed: 0": ["Mazda", "Fiat"], "x": [1, 3], "y": [2, 4]}


def test_a_file_without_a_header_is_read_when_told():
    assert read("1,a,\n2,b,\n", header=False).to_dict("list") == {"column_1": [1, 2], "column_2": ["a", "b"]}


@pytest.mark.parametrize(
    "names", [range(4), range(1990, 1998), [400.5, 401.1, 402], [0.2, 0.4, "y"], np.arange(1, 9) / 10]
)
def test_numbers_can_be_column_names(names):
    df = pd.DataFrame(np.random.default_rng(0).random((30, len(names))), columns=names)
    assert read(df.to_csv(index=False)).shape == df.shape


def test_na_is_a_code_among_codes_and_empty_among_other_words():
    df = read("cc,region,answer\nDE,EU,NO\nNA,NA,NA\nFR,APAC,SI\nZA,,NO\nUS,EU,SI\n")
    assert df.iloc[1].fillna("").tolist() == ["NA", "NA", ""]


def test_a_gene_table_is_read_whole():
    genes = pd.DataFrame(np.random.default_rng(0).normal(size=(6, 6000)).round(4)).add_prefix("g")
    pd.testing.assert_frame_equal(read(genes.to_csv(index=False)), genes)


def test_a_file_over_the_limit_is_refused_by_its_size(tmp_path):
    with (path := tmp_path / "big.csv").open("wb") as file:
        file.truncate(2**31)
    with pytest.raises(InputError, match=r"'big\.csv': it is 2 GB, over the limit of 1 GB"):
        read_table(path)


def test_small_files_that_unpack_to_something_huge_are_refused():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2_000_000))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far_corner := io.BytesIO())
    repeated = pa.DictionaryArray.from_arrays(np.zeros(20_000, np.int32), ["x" * 1000])
    pq.write_table(pa.table({"a": repeated}), long_text := io.BytesIO(), store_schema=False)
    many_rows = pd.DataFrame({"a": np.zeros(10**6)}).to_parquet()
    for content in (
        packed.getvalue(),
        far_corner.getvalue(),
        long_text.getvalue(),
        many_rows,
        gzip.compress(bytes(10**6)),
    ):
        with pytest.raises(InputError, match=r"unpacks to|cells.*; the limit"):
            read(content, max_bytes=100_000)


@pytest.mark.parametrize("around", ["```json\n{}```\n", "// exported today\n{}# end\n"])
def test_json_may_be_fenced_or_commented(around):
    text = around.format('{"a": 1, "b": "# x"}\n{"a": 2, "b": "// y"}\n')
    assert read_table(text.encode()).to_dict("list") == {"a": [1, 2], "b": ["# x", "// y"]}


def test_a_name_lost_to_the_wrong_encoding_says_so():
    data = "город,цена\nМосква,1\nТверь,2\n".encode("cp1251")
    with pytest.raises(InputError, match=r"not UTF-8.*--encoding.*gbk.*cp932.*cp1251.*no column 'цена'"):
        read_table(data, columns=["цена"])
    assert read_table(data, columns=["цена"], encoding="cp1251")["цена"].tolist() == [1, 2]
