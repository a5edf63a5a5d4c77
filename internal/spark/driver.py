"""The Spark application of `rowsmith spark`.

It does what the rowsmith process at the other end of a socket asks: one JSON request on each line, one reply to each.
It moves bytes, and knows nothing of rows.
"""

import base64
import contextlib
import functools
import importlib
import importlib.machinery
import json
import os
import platform
import queue
import socket
import subprocess
import sys
import tempfile
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any

# Python compiles an archive's modules at every start. A Spark that pip has installed has the same ones, compiled.
if (installed := importlib.machinery.PathFinder.find_spec("pyspark", [entry for entry in sys.path if not entry.endswith(".zip")])) is not None:
    if Path(str(installed.origin)).parent.resolve() == Path(os.environ.get("SPARK_HOME", "")).resolve():
        sys.path.sort(key=lambda entry: entry.startswith(os.environ["SPARK_HOME"]))

from pyspark import SparkContext, SparkFiles
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import BinaryType, LongType, StructField, StructType

WORKER_OUTPUT = StructType([StructField("bucket", LongType()), StructField("key", BinaryType()), StructField("data", BinaryType())])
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
        self.leftovers: list[Callable[[], object]] = []
        self.classes: Any = None
        self.keeper: Any = None
        SparkContext._ensure_initialized()
        # Starting Spark keeps only one core busy.
        self.helper = ThreadPoolExecutor(1)
        self.compiled = self.helper.submit(self._compile, "Files", "Job")
        self.pyarrow = self.helper.submit(importlib.import_module, "pyarrow")
        self.spark = SparkSession.builder.getOrCreate()
        self.context: Any = self.spark.sparkContext._jsc

    def _compile(self, *names: str) -> Path:
        """Compiles Java against this Spark's own classes, with the compiler that Spark has for its queries, and returns the jar."""
        jvm: Any = SparkContext._jvm
        jar = self.folder / f"rowsmith-{names[0]}.jar"
        with zipfile.ZipFile(jar, "w") as archive:
            for name in names:
                compiler = getattr(jvm, "org.codehaus.janino.SimpleCompiler")()
                compiler.setParentClassLoader(self.classes)
                compiler.cook((self.folder / f"{name}.java").read_text())
                self.classes, compiled = compiler.getClassLoader(), compiler.getBytecodes()
                for full_name in compiled:
                    archive.writestr(full_name.replace(".", "/") + ".class", bytes(compiled[full_name]))
        return jar

    def _new(self, name: str) -> Any:
        return self.classes.loadClass("rowsmith." + name).newInstance()

    def start(self) -> None:
        if not hasattr(DataFrame, "repartitionById"):
            raise trouble("version", self.spark.version)
        self.pyarrow.result()
        # mapInArrow never uses pandas, but goes through a function that asks for it.
        vars(importlib.import_module("pyspark.sql.pandas.functions"))["require_minimum_pandas_version"] = lambda: None
        self.context.addJar(str(self.compiled.result()))
        self.files = self._new("Files")

    def cores(self) -> int:
        return self.spark.sparkContext.defaultParallelism

    def is_local(self) -> bool:
        return bool(self.context.isLocal())

    def ship(self, path: str) -> None:
        self.spark.sparkContext.addFile(path)

    def run(self, program: str, job: str, tasks: list[str], sorted_job: str, buckets: int, inserts: bool) -> list[str]:
        """Gives each task's bytes to a worker, stores all that those give but their reports, and returns the reports."""
        self._configure(SETTINGS | {"spark.sql.codegen.wholeStage": str(buckets > 0)})
        ends = self._new("Job")
        session: Any = self.spark._jsparkSession
        schema = session.parseDataType(StructType([StructField("data", BinaryType())]).json())
        pieces = DataFrame(session.internalCreateDataFrame(ends.feed(self.context, "\n".join(tasks), self.files), schema, False), self.spark)
        rows = pieces.mapInArrow(worker(program, base64.b64decode(job)), WORKER_OUTPUT)
        if buckets > 0:
            rows = rows.repartitionById(buckets, rows["bucket"].cast("int")).sortWithinPartitions("key")
            rows = rows.select("data").mapInArrow(worker(program, base64.b64decode(sorted_job)), WORKER_OUTPUT)
        planned: Any = rows._jdf
        return str(ends.run(planned.queryExecution().toRdd(), self.files, self.keeper if inserts else None)).split("\n")

    def query(self, text: str, tables: dict[str, list[str]], settings: dict[str, str], result: str) -> None:
        self._configure(settings | {"spark.sql.codegen.wholeStage": "true"})
        for name, paths in tables.items():
            self.spark.read.parquet(*paths).createOrReplaceTempView(name)
        self.spark.sql(text).write.parquet(result)

    def _configure(self, settings: dict[str, str]) -> None:
        for name, value in settings.items():
            self.spark.conf.set(name, value)
            self.context.setLocalProperty(name, value)  # which is how tasks learn of it

    def connect(self, driver: str, url: str, properties: dict[str, str], set_up: list[str], tags: str) -> bool:
        """Chooses the database of the requests that follow, and returns whether Spark has its driver."""
        if self.keeper is None:
            self.context.addJar(str(self._compile("Jdbc")))
        self.keeper = self._new("Jdbc")
        return bool(self.keeper.configure(driver, url, properties, set_up, base64.b64decode(tags)))

    def fetch(self, staging: str, queries: list[str], arguments: list[str | int] | None, getters: str, fetch_size: int, blob_size: int) -> str:
        return str(self.keeper.fetch(self.context, self.files, staging, queries, arguments or [], getters, fetch_size, blob_size))

    def inbox(self, insert: str, width: int) -> None:
        """Chooses the table that workers' rows are inserted into."""
        self.keeper.insertWith(insert, width)

    def own_table(self, drop: str) -> None:
        """Takes note of a table that must not outlast the session."""
        self.leftovers.append(functools.partial(self.keeper.execute, drop))

    @functools.cached_property
    def _urls(self) -> Any:
        """The files, once they can reach a path with a scheme."""
        session: Any = self.spark._jsparkSession
        self.files.configure(session.sessionState().newHadoopConf())
        return self.files

    def file(self, action: str, arguments: list[Any]) -> Any:
        """Calls a method of Files.java."""
        return getattr(self._urls, action)(*arguments)

    def own(self, path: str) -> None:
        """Takes note of a path that must not outlast the session."""
        self.leftovers.append(functools.partial(self._urls.remove, path))

    def close(self) -> None:
        for remove in self.leftovers:
            with contextlib.suppress(Exception):
                remove()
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
