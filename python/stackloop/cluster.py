"""Run any stackloop job that takes --shard as shards on Dask, and merge them.

    stackloop-dask --shards 64 -o tally.csv -- sweep --size 4..12 --count 1e7 --seed 1

Workers need the stackloop command: each part comes back over Dask's own connection. Finished parts
wait in a folder beside the output, so the same command goes on after an interruption.
"""

from __future__ import annotations

import argparse
import asyncio
import glob
import hashlib
import logging
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

try:
    import dask.config
    import psutil
    from dask.system import CPU_COUNT
    from distributed import Client, Future, KilledWorker, LocalCluster, Status, Worker, get_worker
    from distributed import wait as wait_for
    from distributed.system import MEMORY_LIMIT
except ModuleNotFoundError as missing:
    print(f"error: {missing}; pip install 'distributed>=2025.1' adds Dask", file=sys.stderr)
    sys.exit(2)

PART_END = b"#stackloop-end "
TROUBLE = 2
STATUSES = range(4)
"""The exit statuses of a command that ran to its end."""
CENSUS_MEMORY = 5 << 29
"""What a worker needs for a census within the command's default limit of 2 GiB."""

GUARD = """
import os, signal, subprocess, sys, threading
signal.signal(signal.SIGINT, signal.SIG_IGN)
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
threading.Thread(target=lambda: (os.read(0, 1), child.kill()), daemon=True).start()
status = child.wait()
os._exit(status if 0 <= status < 256 else 255)
"""
"""Runs a command, and kills it when standard input closes, as it does however a worker dies."""


@dataclass(frozen=True)
class Shard:
    """What one run of the command left."""

    part: bytes | None
    messages: str


class Interrupted(KeyboardInterrupt):
    """A signal asked the driver to stop. Its number is the only argument."""


def find_command(name: str) -> str | None:
    """Look beside this Python too, where pip puts the command even if that is not on PATH."""
    return shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts"))


def is_unwanted(worker: Worker) -> bool:
    """Whether the driver or the scheduler has gone, which Dask does not tell a running task."""
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status in (Status.closing, Status.closed, Status.failed)
    return is_closing or task is None or task.state == "cancelled"


def memory_of(guard: psutil.Popen) -> int:
    with suppress(psutil.Error):
        return sum(child.memory_info().rss for child in guard.children(recursive=True))
    return 0


def run_shard(command: list[str], folder: str, inputs: list[str]) -> Shard:
    """Run on a worker. An exception makes Dask try again, which only helps a run that was killed."""
    worker, program = get_worker(), find_command(command[0])
    if program is None:
        return Shard(None, f"error: worker {worker.address} cannot find {command[0]}\n")
    # Paths mean what they do in the driver's folder, and keep their names in the result.
    if not os.path.isdir(folder) and not all(map(os.path.isabs, inputs)):
        return Shard(None, f"error: worker {worker.address} cannot see the inputs in {folder}\n")
    # Dask measures only its own process, so the worker's limit is applied here.
    allowed = (worker.memory_manager.memory_limit or sys.maxsize) // worker.state.nthreads
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as messages:
        guarded = [sys.executable, "-I", "-c", GUARD, program, *command[1:]]
        cwd = folder if os.path.isdir(folder) else None
        with psutil.Popen(
            guarded, cwd=cwd, stdin=subprocess.PIPE, stdout=out, stderr=messages
        ) as guard:
            status = None
            while status is None:
                if is_unwanted(worker):
                    raise RuntimeError("the shard was cancelled")
                if memory_of(guard) > allowed:
                    cause = f"a shard needs more than its worker's {allowed >> 20} MiB of memory"
                    return Shard(None, f"error: {cause}; use fewer or larger workers\n")
                with suppress(psutil.TimeoutExpired):
                    status = guard.wait(0.05)
        if status not in STATUSES:
            raise RuntimeError(f"{command[0]} ended with status {status}")
        out.seek(0)
        messages.seek(0)
        part, said = out.read(), messages.read().decode(errors="replace")
    is_whole = part.startswith(PART_END, part.rfind(b"\n", 0, -1) + 1)
    return Shard(part if is_whole else None, said)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, help="the merged result")
    add("--shards", type=int, default=16, help="how many shards (default: 16)")
    add("--scheduler", help="a scheduler's address (default: a local cluster)")
    add("--workers", type=int, help="local workers (default: one a core, as memory allows)")
    add("--memory-limit", default="auto", help="each local worker's memory, such as 4GiB")
    add("--retries", type=int, default=3, help="tries after a lost shard or worker (default: 3)")
    add("--wait", type=float, default=600, help="seconds to wait with no worker (default: 600)")
    add("--overwrite", action="store_true", help="replace whatever is at the output")
    add("--stackloop", default="stackloop", help="the command, here and on the workers")
    add("job", nargs="+", help="after --: a command such as sweep, with its flags")
    arguments = parser.parse_args()
    if arguments.shards < 1:
        parser.error("--shards is 1 or more")
    if find_command(arguments.stackloop) is None:
        parser.error(f"cannot find {arguments.stackloop}; name it with --stackloop")
    if os.path.dirname(arguments.stackloop):
        arguments.stackloop = os.path.abspath(arguments.stackloop)
    output, paths = arguments.output.resolve(), map(os.path.realpath, inputs(arguments.job))
    if output.exists() and any(map(output.is_relative_to, paths)):
        parser.error(f"{arguments.output} is an input, so it cannot also be the output")
    if arguments.job[0] == "census" and output.suffix == ".json" and "--json" not in arguments.job:
        arguments.job.append("--json")
    # These are about the whole result, so they go to the merge.
    merging = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    merging.add_argument("--tables")
    merging.add_argument("--bom", action="store_true")
    merging.add_argument("--overwrite", action="store_true", default=arguments.overwrite)
    flags, arguments.job = merging.parse_known_args(arguments.job)
    arguments.merge = ["--bom"] * flags.bom + ["--overwrite"] * flags.overwrite
    arguments.merge += [f"--tables={flags.tables}"] * bool(flags.tables)
    return arguments


def inputs(job: list[str]) -> list[str]:
    """The job's words that name something on this machine."""
    values = (word.partition("=")[2] if word.startswith("--") else word for word in job[1:])
    return [value for value in values if os.path.exists(value)]


def parts_folder(arguments: argparse.Namespace) -> Path:
    """The folder for this job's parts, emptied if an input has changed since they were made."""
    job_id = hashlib.sha256(repr((arguments.job, arguments.shards)).encode()).hexdigest()[:12]
    folder: Path = arguments.output.with_name(f".{arguments.output.name}.parts-{job_id}")
    files = [
        Path(file)
        for path in map(os.path.realpath, inputs(arguments.job))
        for file in [path, *glob.glob(f"{glob.escape(path)}/**", recursive=True)]
    ]
    stamps = [(f, f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(files) if f.is_file()]
    record, now = folder / ".inputs", hashlib.sha256(repr(stamps).encode()).hexdigest()
    if record.exists() and record.read_text() != now:
        print("an input has changed, so every shard is done again", file=sys.stderr)
        shutil.rmtree(folder)
    folder.mkdir(exist_ok=True)
    record.write_text(now)
    return folder


@contextmanager
def connect(arguments: argparse.Namespace) -> Iterator[Client]:
    if arguments.scheduler:
        with Client(arguments.scheduler) as client:
            yield client
        return
    workers, limit = arguments.workers or CPU_COUNT, arguments.memory_limit
    has_table = arguments.job[0] == "census" or arguments.job[:2] == ["list", "cycles"]
    if has_table and not arguments.workers:
        workers = max(1, min(workers, MEMORY_LIMIT // CENSUS_MEMORY))
    dask.config.set({"distributed.scheduler.allowed-failures": arguments.retries})
    local = LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=MEMORY_LIMIT // workers if limit == "auto" else limit,
    )
    with local, Client(local) as client:
        yield client


def next_done(client: Client, futures: list[Future[Shard]], patience: float) -> Future[Shard]:
    """Wait for a shard to end, but not for ever if there is nobody to run it."""
    alone_since = None
    while not (done := [future for future in futures if future.done()]):
        with suppress(TimeoutError, asyncio.TimeoutError):
            wait_for(futures, timeout=1, return_when="FIRST_COMPLETED")
        if client.nthreads():
            alone_since = None
        elif alone_since is None:
            alone_since = time.monotonic()
            print(f"the scheduler has no workers; waiting up to {patience:g} s", file=sys.stderr)
        elif time.monotonic() - alone_since > patience:
            raise RuntimeError("the scheduler has no workers; start some, or give a longer --wait")
    return done[0]


def gather_parts(arguments: argparse.Namespace, parts: dict[str, Path]) -> bool:
    """Run the shards that have no part yet, and tell whether all now have one."""
    # Dask already runs a shard on each core.
    has_threads = any(word.startswith(("--threads", "-j")) for word in arguments.job)
    threads = [] if has_threads else ["--threads", "1"]
    command = [arguments.stackloop, *arguments.job, "-o", "-", *threads, "--shard"]
    place, lost = (os.getcwd(), inputs(arguments.job)), dict.fromkeys(parts, 0)
    with connect(arguments) as client:

        def submit(name: str) -> Future[Shard]:
            words, retries = [*command, name], arguments.retries
            return client.submit(run_shard, words, *place, retries=retries, pure=False)

        shards = {submit(name): name for name, path in parts.items() if not path.exists()}
        while shards:
            future = next_done(client, list(shards), arguments.wait)
            name = shards.pop(future)
            try:
                shard: Shard = future.result()
            # A scheduler counts lost workers by a limit of its own, which may be lower than ours.
            except KilledWorker as error:
                lost[name] += error.allowed_failures + 1
                if lost[name] > arguments.retries:
                    raise RuntimeError(f"shard {name} lost more workers than --retries") from error
                shards[submit(name)] = name
                continue
            future.release()
            sys.stderr.write(shard.messages)
            if shard.part is None:
                return False
            draft = parts[name].with_name(".draft")
            draft.write_bytes(shard.part)
            draft.replace(parts[name])
            print(f"shard {name} is done, {len(shards)} to go", file=sys.stderr)
    return True


def version_of(path: Path) -> tuple[int, int] | None:
    """Tells a file from one that has replaced it."""
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


def merge(arguments: argparse.Namespace, folder: Path) -> int:
    """Join the parts, and give the status of the unsharded run."""
    # The folder is named and not its parts, which would outgrow Windows' command line.
    command = [str(find_command(arguments.stackloop)), "merge", *arguments.merge]
    command += ["-o", str(arguments.output.absolute()), str(folder.absolute())]
    earlier = version_of(arguments.output)
    run = subprocess.run(command, stderr=subprocess.PIPE, errors="replace", check=False)
    sys.stderr.write(run.stderr)
    if "cannot merge" in run.stderr:
        print("these parts cannot be joined, so the next run starts again", file=sys.stderr)
        shutil.rmtree(folder)
    # Error rows and a failed write have the same status, and only one leaves a result.
    elif run.returncode == 0 or version_of(arguments.output) != earlier:
        shutil.rmtree(folder)
    return run.returncode if run.returncode in STATUSES else TROUBLE


def interrupt(number: int, _frame: FrameType | None) -> None:
    # `timeout` signals twice, and the second must not cut the tidying short.
    signal.signal(number, signal.SIG_IGN)
    raise Interrupted(number)


def main() -> int:
    arguments = parse_arguments()
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    # Dask logs a traceback for each fault that it also raises, and one line says it better.
    logging.disable(logging.ERROR)
    folder, count, status, caught = None, arguments.shards, TROUBLE, None
    try:
        folder = parts_folder(arguments)
        parts = {f"{number}/{count}": folder / str(number) for number in range(1, count + 1)}
        if gather_parts(arguments, parts):
            status = merge(arguments, folder)
    except Interrupted as interruption:
        caught = interruption.args[0]
    # Dask has many errors for a lost scheduler or worker, and none of them is a failed check.
    except Exception as error:  # noqa: BLE001
        print(f"error: {str(error) or repr(error)}", file=sys.stderr)
    if folder and any(folder.glob("[0-9]*")):
        print(f"finished parts are kept in {folder}; the same command goes on", file=sys.stderr)
    elif folder:
        shutil.rmtree(folder, ignore_errors=True)
    if caught:
        # Only an end by the signal stops a shell's loop.
        signal.signal(caught, signal.SIG_DFL)
        signal.raise_signal(caught)
    return status


if __name__ == "__main__":
    sys.exit(main())
