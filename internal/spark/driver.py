"""The Spark application of `rowsmith spark`.

It does what the rowsmith process at the other end of a socket asks: one JSON request on each line, one reply to each.
It moves bytes, and knows nothing of rows.
"""

import base64
import contextlib
import importlib
import json
import platform
import queue
import socket
import subprocess
import sys
import tempfile
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as sql

PIECES = "array<struct<path: string, offset: long, length: long, literal: string>>"
WORKER_OUTPUT = "bucket long, key binary, data binary"
SETTINGS = {
    "spark.sql.execution.arrow.maxBytesPerBatch": str(4 << 20),
    "spark.sql.execution.arrow.useLargeVarTypes": "false",
    "spark.sql.execution.arrow.compression.codec": "none",
    "spark.sql.adaptive.enabled": "false",
}


def trouble(kind: str, detail: str) -> RuntimeError:
    """Returns an error that rowsmith can find in a stack trace."""
    return RuntimeError(f"[rowsmith {kind}] {detail}")


def worker(program: str, job: bytes) -> Callable[[Iterable[Any]], Iterator[Any]]:
    """Returns what pipes a partition's Arrow batches through the program, on an executor."""

    def feed(batches: Iterable[Any], to: IO[bytes], failures: list[Exception]) -> None:
        arrow = importlib.import_module("pyarrow")
        try:
            with to:
                first = arrow.record_batch({"data": arrow.array([job], arrow.binary())})
                stream = arrow.ipc.new_stream(to, first.schema)
                stream.write_batch(first)
                for batch in batches:
                    stream.write_batch(arrow.record_batch([batch.column(0)], schema=first.schema))
                stream.close()
        except BrokenPipeError:
            pass  # the worker's status says why
        except Exception as failure:
            failures.append(failure)

    def run(batches: Iterable[Any]) -> Iterator[Any]:
        arrow = importlib.import_module("pyarrow")
        command = [SparkFiles.get(program), "spark-worker", SparkFiles.getRootDirectory()]
        failures: list[Exception] = []
        with tempfile.TemporaryFile() as printed:
            try:
                process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=printed)
            except OSError as failure:
                raise trouble("platform", f"{platform.system()} {platform.machine()}: {failure.strerror}") from None
            feeder = threading.Thread(target=feed, args=(batches, process.stdin, failures), daemon=True)
            feeder.start()
            try:
                yield from arrow.ipc.open_stream(process.stdout)
            except (OSError, arrow.ArrowInvalid) as failure:
                process.kill()
                feeder.join()
                failures.append(failure)
            except BaseException:
                process.kill()
                raise
            finally:
                status = process.wait()
            feeder.join()
            printed.seek(0)
            said = " ".join(printed.read(500).decode(errors="replace").split())
        if status != 0:
            kind = "platform" if "GLIBC" in said or "shared librar" in said else "worker"
            raise trouble(kind, f"{platform.system()} {platform.machine()}: {said or f'status {status}'}")
        if failures:
            raise failures[0]

    return run


class Driver:
    """A Spark session. Its public methods are the requests."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.spark = SparkSession.builder.getOrCreate()
        self.scratch: set[str] = set()
        self.files: Any = None

    def start(self) -> None:
        """Compiles Files.java against this Spark's own classes, with the compiler that Spark has for its queries."""
        if not hasattr(DataFrame, "repartitionById"):
            raise trouble("version", self.spark.version)
        importlib.import_module("pyarrow")
        # mapInArrow never uses pandas, but goes through a function that asks for it.
        vars(importlib.import_module("pyspark.sql.pandas.functions"))["require_minimum_pandas_version"] = lambda: None
        session: Any = self.spark._jsparkSession
        jvm: Any = self.spark._jvm
        compiler = jvm.org.codehaus.janino.SimpleCompiler()
        compiler.cook((self.folder / "Files.java").read_text())
        jar, classes = self.folder / "rowsmith-files.jar", compiler.getBytecodes()
        with zipfile.ZipFile(jar, "w") as archive:
            for name in classes:
                archive.writestr(name.replace(".", "/") + ".class", bytes(classes[name]))
        session.sparkContext().addJar(str(jar))
        self.files = compiler.getClassLoader().loadClass("rowsmith.Files").newInstance()
        self.files.register(session)

    def cores(self) -> int:
        return self.spark.sparkContext.defaultParallelism

    def ship(self, path: str) -> None:
        self.spark.sparkContext.addFile(path)

    def run(self, program: str, job: str, tasks: list[str], staging: str, sorted_job: str, buckets: int) -> list[str]:
        """Gives each task's bytes to a worker, stores the blobs that those give, and returns the rest."""
        self.configure(SETTINGS)
        listed = DataFrame(self.files.onePerPartition(self.spark._jsparkSession, "\n".join(tasks)), self.spark)
        pieces = listed.select(sql.inline(sql.from_json("value", PIECES)))
        data = pieces.selectExpr("if(path IS NULL, unbase64(literal), rowsmith_get(path, offset, length)) AS data")
        rows = data.mapInArrow(worker(program, base64.b64decode(job)), WORKER_OUTPUT)
        if buckets > 0:
            rows = rows.repartitionById(buckets, sql.col("bucket").cast("int")).sortWithinPartitions("key")
            rows = rows.select("data").mapInArrow(worker(program, base64.b64decode(sorted_job)), WORKER_OUTPUT)
        put = sql.call_udf("rowsmith_put", sql.concat(sql.lit(staging + "/"), sql.col("key").cast("string")), "data")
        left = rows.select(sql.when(sql.length("key") > 0, put).otherwise(sql.col("data"))).collect()
        return [base64.b64encode(row[0]).decode() for row in left if row[0] is not None]

    def query(self, text: str, tables: dict[str, list[str]], settings: dict[str, str], result: str) -> None:
        self.configure(settings)
        for name, paths in tables.items():
            self.spark.read.parquet(*paths).createOrReplaceTempView(name)
        self.spark.sql(text).write.parquet(result)

    def configure(self, settings: dict[str, str]) -> None:
        for name, value in settings.items():
            self.spark.conf.set(name, value)

    def file(self, action: str, arguments: list[Any]) -> Any:
        """Calls a method of Files.java."""
        return getattr(self.files, action)(*arguments)

    def own(self, path: str) -> None:
        """Takes note of a path that must not outlast the session."""
        self.scratch.add(path)

    def close(self) -> None:
        for path in self.scratch:
            with contextlib.suppress(Exception):
                self.files.remove(path)
        self.spark.stop()


def main() -> None:
    folder = Path(sys.argv[1])
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(str(folder / "socket"))
    driver = Driver(folder)
    requests: queue.Queue[bytes] = queue.Queue()

    def listen() -> None:
        with contextlib.suppress(OSError):
            for line in connection.makefile("rb"):
                requests.put(line)
        requests.put(b"")
        with contextlib.suppress(Exception):
            driver.spark.sparkContext.cancelAllJobs()

    threading.Thread(target=listen, daemon=True).start()
    with contextlib.closing(driver), contextlib.suppress(BrokenPipeError):
        for line in iter(requests.get, b""):
            method, arguments = json.loads(line)
            try:
                reply = {"result": getattr(driver, method)(**arguments)}
            except Exception as failure:
                reply = {"failure": str(failure) or repr(failure)}
            connection.sendall(json.dumps(reply).encode() + b"\n")


if __name__ == "__main__":
    main()
