"""Writes workbooks with openpyxl and XlsxWriter, and checks the copies that the Go test makes of them."""

import datetime as dt
import sys
from pathlib import Path

import openpyxl  # type: ignore[import-untyped]
import xlsxwriter  # type: ignore[import-untyped]
from openpyxl.utils.datetime import CALENDAR_MAC_1904  # type: ignore[import-untyped]

HEADER = ["text", "whole", "part", "flag", "day", "at", "clock"]
ROWS: list[list[object]] = [
    ["Zoë <山> & 😀", 1, 0.1, True, dt.date(2024, 2, 29), dt.datetime(2024, 2, 29, 16, 15, 1, 250_000), dt.time(16, 15)],
    ["=1+1", -123456789012345, -2.5e-7, False, dt.date(1904, 1, 2), dt.datetime(9999, 12, 31, 23, 59, 59), dt.time(0, 0, 1)],
    [" 007\n", None, 3, None, None, dt.datetime(1970, 1, 1), None],
]
FORMATS = {"day": "d mmm yyyy", "at": "m/d/yy h:mm", "clock": "h:mm AM/PM"}


def with_openpyxl(path: Path, *, from_1904: bool = False, iso: bool = False) -> None:
    book = openpyxl.Workbook(iso_dates=iso)
    if from_1904:
        book.epoch = CALENDAR_MAC_1904
    sheet = book.create_sheet("Data")  # the first stays empty
    for row in [["A title"], [], HEADER, *ROWS]:
        sheet.append(row)
    sheet.merge_cells("A1:C1")
    sheet["A5"].data_type = "s"
    book.save(path)


def with_xlsxwriter(path: Path, *, constant_memory: bool) -> None:
    book = xlsxwriter.Workbook(str(path), {"constant_memory": constant_memory, "strings_to_formulas": False})
    sheet = book.add_worksheet()
    styles = [book.add_format({"num_format": FORMATS.get(name, "General")}) for name in HEADER]
    sheet.write_rich_string(1, 1, "te", book.add_format({"bold": True}), "xt")
    sheet.write_row(1, 2, HEADER[1:])
    for r, row in enumerate(ROWS):
        for c, cell in enumerate(row):
            sheet.write(r + 2, c + 1, cell, styles[c])
    book.close()


def check(path: Path, *, read_only: bool) -> None:
    rows = list(openpyxl.load_workbook(path, read_only=read_only).active.iter_rows(max_col=len(HEADER)))
    midnight = dt.time()
    want = [HEADER] + [[dt.datetime.combine(v, midnight) if type(v) is dt.date else v for v in row] for row in ROWS]
    got = [[cell.value for cell in row] for row in rows]
    if got != want or rows[2][0].data_type != "s":
        sys.exit(f"{path.name} holds {got}")


def main(action: str, folder: Path) -> None:
    if action == "write":
        with_openpyxl(folder / "openpyxl.xlsx")
        with_openpyxl(folder / "openpyxl-1904.xlsx", from_1904=True)
        with_openpyxl(folder / "openpyxl-iso.xlsx", iso=True)
        with_xlsxwriter(folder / "xlsxwriter.xlsx", constant_memory=False)
        with_xlsxwriter(folder / "xlsxwriter-inline.xlsx", constant_memory=True)
        return
    for path in folder.glob("*.xlsx"):
        check(folder / "copies" / path.name, read_only=False)
        check(folder / "copies" / path.name, read_only=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
