"""Writes files with pyarrow for rowsmith to copy, and then checks the copies.

    interop.py write FOLDER    makes FOLDER/NAME.parquet, NAME.arrow and NAME.arrows
    interop.py check FOLDER    compares each with its copies, FOLDER/copies/NAME.EXTENSION+HOW.EXTENSION
"""

import datetime as dt
import random
import struct
import sys
import uuid
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

ROWS = 700
rng = random.Random(7)


def column(kind: Any, make: Callable[[], object], rows: int = ROWS) -> Any:
    return pa.array([None if rng.random() < 0.15 else make() for _ in range(rows)], kind)


def whole(bits: int, signed: bool) -> Callable[[], int]:
    low, high = (-(1 << bits - 1), (1 << bits - 1) - 1) if signed else (0, (1 << bits) - 1)
    return lambda: rng.choice([low, high, 0, rng.randint(low, high)])


def decimal(digits: int, scale: int) -> Callable[[], Decimal]:
    most = 10**digits - 1
    return lambda: Decimal(f"{rng.choice([most, -most, rng.randint(-9, 9), rng.randint(-most, most)])}E{-scale}")


def text() -> str:
    return rng.choice(["", "a", "Zoë 山田 한", "longer than a view can hold", f"row {rng.randint(0, 10**9)}"])


def several(make: Callable[[], object]) -> Callable[[], list[object]]:
    return lambda: [None if rng.random() < 0.2 else make() for _ in range(rng.choice([0, 1, 2, 9]))]


def scalars() -> dict[str, Any]:
    halves = [h for h in (rng.getrandbits(16) for _ in range(2 * ROWS)) if h & 0x7C00 != 0x7C00][:ROWS]
    columns = {
        "bool": column(pa.bool_(), lambda: rng.random() < 0.5),
        "half": pa.Array.from_buffers(pa.float16(), ROWS, [None, pa.py_buffer(struct.pack(f"<{ROWS}H", *halves))]),
        "float": column(pa.float32(), lambda: rng.choice([0.1, 7.038531e-26, float("inf"), rng.uniform(-1e9, 1e9)])),
        "double": column(pa.float64(), lambda: rng.choice([0.1, -0.0, rng.uniform(-1e300, 1e300)])),
        "string": column(pa.string(), text),
        "large": column(pa.large_string(), text),
        "binary": column(pa.binary(), lambda: rng.randbytes(rng.randint(0, 20))),
        "fixed": column(pa.binary(3), lambda: rng.randbytes(3)),
        "uuid": column(pa.uuid(), lambda: uuid.UUID(int=rng.getrandbits(128)).bytes),
        "json": column(pa.json_(), lambda: '{"a": 1}'),
        "category": column(pa.string(), lambda: rng.choice("abc")).dictionary_encode(),
        "nothing": pa.nulls(ROWS),
        "date": column(pa.date32(), lambda: dt.date.fromordinal(rng.randint(1, 3_652_059))),
        "time_ms": column(pa.time32("ms"), lambda: rng.randrange(86_400_000)),
        "time_us": column(pa.time64("us"), lambda: rng.randrange(86_400 * 10**6)),
        "time_ns": column(pa.time64("ns"), lambda: rng.randrange(86_400 * 10**9)),
    }
    for bits in (8, 16, 32, 64):
        columns[f"int{bits}"] = column(pa.type_for_alias(f"int{bits}"), whole(bits, True))
        columns[f"uint{bits}"] = column(pa.type_for_alias(f"uint{bits}"), whole(bits, False))
    for digits, scale in ((4, 2), (12, 2), (18, 0), (19, 19), (38, 10), (76, 30)):
        kind = pa.decimal128 if digits <= 38 else pa.decimal256
        columns[f"decimal{digits}"] = column(kind(digits, scale), decimal(digits, scale))
    for unit in ("ms", "us", "ns"):
        for zone in (None, "UTC", "Europe/Paris", "+05:30"):
            columns[f"at_{unit}_{zone}"] = column(pa.timestamp(unit, zone), whole(64, True))
    return columns


def nested() -> dict[str, Any]:
    point = pa.struct([pa.field("x", pa.int32(), nullable=False), ("tags", pa.list_(pa.string()))])

    def make_point() -> object:
        return {"x": rng.randint(0, 9), "tags": rng.choice([None, several(text)()])}

    return {
        "list": column(pa.list_(pa.int16()), several(whole(16, True))),
        "lists": column(pa.large_list(pa.list_(pa.decimal128(12, 2))), several(several(decimal(12, 2)))),
        "point": column(point, make_point),
        "points": column(pa.list_(point), several(make_point)),
        "pair": pa.array([[i, -i] for i in range(ROWS)], pa.list_(pa.float64(), 2)),
        "map": column(pa.map_(pa.string(), point), lambda: [(text(), p) for p in several(make_point)()]),
        "by_number": column(pa.map_(pa.int32(), pa.bool_()), lambda: list(enumerate(several(lambda: True)()))),
        "by_list": column(pa.map_(pa.list_(pa.int8()), pa.string()), lambda: [([1, 2], text())]),
    }


def only_arrow() -> dict[str, Any]:
    return {
        "view": column(pa.string_view(), text),
        "bytes_view": column(pa.binary_view(), lambda: rng.randbytes(rng.randint(0, 20))),
        "list_view": column(pa.list_view(pa.int8()), several(whole(8, True))),
        "large_list_view": column(pa.large_list_view(pa.string()), several(text)),
        "decimal32": column(pa.decimal32(7, 3), decimal(7, 3)),
        "decimal64": column(pa.decimal64(15, 3), decimal(15, 3)),
        "hundreds": column(pa.decimal128(5, -2), decimal(5, -2)),
        "date64": column(pa.date64(), lambda: 86_400_000 * rng.randint(-99_999, 99_999)),
        "time_s": column(pa.time32("s"), lambda: rng.randrange(86_400)),
        "at_s": column(pa.timestamp("s", "Asia/Tokyo"), whole(34, True)),
        "pairs": column(pa.list_(pa.string(), 2), lambda: [text(), None]),
        "categories": column(pa.list_(pa.dictionary(pa.uint8(), pa.string())), several(lambda: rng.choice("xyz"))),
    }


def write(folder: Path) -> None:
    table = pa.table(scalars() | nested())
    small = {"row_group_size": 300, "data_page_size": 400, "write_batch_size": 37}
    for i, codec in enumerate(["none", "snappy", "gzip", "zstd", "lz4", "brotli"]):
        options = {"data_page_version": ["1.0", "2.0"][i % 2], "use_dictionary": i % 3 != 0, "write_page_checksum": i > 2}
        pq.write_table(table, folder / f"{codec}.parquet", compression=codec, store_decimal_as_integer=i < 3, **options, **small)
    pq.write_table(table, folder / "bare.parquet", store_schema=False, use_compliant_nested_type=False)
    pq.write_table(table, folder / "overflow.parquet", dictionary_pagesize_limit=200, write_batch_size=37)
    pq.write_table(table.slice(0, 0), folder / "empty.parquet")
    for encoding, names in {
        "DELTA_BINARY_PACKED": ["int8", "int32", "uint32", "int64", "uint64", "date", "at_ns_None"],
        "DELTA_LENGTH_BYTE_ARRAY": ["string", "binary"],
        "DELTA_BYTE_ARRAY": ["string", "binary", "fixed", "decimal38"],
        "BYTE_STREAM_SPLIT": ["half", "float", "double", "int32", "int64", "fixed"],
        "RLE": ["bool"],
    }.items():
        pq.write_table(table.select(names), folder / f"{encoding}.parquet", use_dictionary=False, column_encoding=encoding)
    old = pa.table({"at": column(pa.timestamp("ns"), whole(62, True))})
    pq.write_table(old, folder / "int96.parquet", use_deprecated_int96_timestamps=True, version="1.0")
    required = pa.schema([pa.field("n", pa.int64(), nullable=False), ("few", pa.string()), ("more", pa.list_(pa.int64()))])
    rows = 20_000
    # The last column has few values at first, so a writer starts a dictionary and then gives it up.
    parts = [range(rows), column(pa.string(), lambda: rng.choice("abc"), rows), [[i * (i > 9000)] for i in range(rows)]]
    pq.write_table(pa.table(parts, schema=required), folder / "long.parquet", data_page_size=5000)

    for name, data in {"common": table, "own": pa.table(only_arrow()), "long": pa.table(parts, schema=required)}.items():
        for packing in (None, "lz4", "zstd"):
            how = pa.ipc.IpcWriteOptions(compression=packing)
            for extension, new in {"arrow": pa.ipc.new_file, "arrows": pa.ipc.new_stream}.items():
                with new(folder / f"{name}-{packing}.{extension}", data.schema, options=how) as out:
                    out.write_table(data, max_chunksize=None if name == "long" else 301)
    growing = [pa.table({"c": pa.array(list(letters)).dictionary_encode()}) for letters in ("ab", "abc", "zy")]
    how = pa.ipc.IpcWriteOptions(emit_dictionary_deltas=True, use_legacy_format=True)
    with pa.ipc.new_stream(folder / "deltas.arrows", growing[0].schema, options=how) as out:
        out.write_table(pa.concat_tables(growing))


def read(path: Path) -> Any:
    if path.suffix == ".parquet":
        table = pq.read_table(path, page_checksum_verification=True)
    else:
        table = (pa.ipc.open_file if path.suffix == ".arrow" else pa.ipc.open_stream)(path).read_all()
    table.validate(full=True)
    return table


def same(want: Any, got: Any, types: bool) -> bool:
    if types and want.type != got.type:
        return False
    # Dictionaries may be in another order, and Python's dates don't reach far enough for the rest.
    return bool(want.equals(got) or want.to_pylist() == got.to_pylist())


def check_bounds(path: Path) -> None:
    file = pq.ParquetFile(path)
    for g in range(file.num_row_groups):
        group, table = file.metadata.row_group(g), file.read_row_group(g)
        for chunk in map(group.column, range(group.num_columns)):
            name = chunk.path_in_schema
            if name.startswith(("int", "uint", "decimal", "double", "float", "string", "binary", "bool", "few")):
                if name in ("decimal32", "decimal64"):
                    continue
                bounds, stated = pc.min_max(table[name]).as_py(), chunk.statistics
                found = (bounds["min"], bounds["max"], table[name].null_count)
                assert (stated.min, stated.max, stated.null_count) == found, f"{path.name}: bounds of {name}"


def check(folder: Path) -> None:
    copies = sorted((folder / "copies").iterdir())
    assert copies, "there are no copies"
    for path in copies:
        source = path.name.split("+")[0]
        want, got = read(folder / source), read(path)
        assert got.column_names == want.column_names, f"{path.name}: {got.column_names}"
        # Parquet has nothing like some of Arrow's types.
        types = not (source.startswith("own") and path.suffix == ".parquet")
        for name in want.column_names:
            assert same(want[name], got[name], types), f"{path.name}: {name} was {want[name].type}, is {got[name].type}"
            assert want.field(name).nullable == got.field(name).nullable, f"{path.name}: {name} differs in being required"
        if path.suffix == ".parquet" and "+decoded" in path.name:
            check_bounds(path)


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))
