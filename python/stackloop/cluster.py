"""Run a stackloop batch, sweep or census as shards on Dask, and merge them.

    stackloop-dask --shards 64 -o tally.csv -- sweep --size 4..12 --count 1e7 --seed 1

Workers need the stackloop command: each part comes back over Dask's own connection. Finished parts
wait in a folder beside the output, so the same command goes on after an interruption.
"""

# This file imports nothing of its package, so that it also runs from a checkout with no build.

import argparse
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
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

try:
    import psutil
    from distributed import Client, LocalCluster, Status, Worker, as_completed, get_worker
    from distributed.system import MEMORY_LIMIT
except ModuleNotFoundError as missing:
    print(f"error: {missing}; pip install 'stackloop[dask]'", file=sys.stderr)
    sys.exit(2)

JOBS = ("batch", "sweep", "census")
PART_END = b"#stackloop-end "
CHECK_FAILED, TROUBLE, INCOMPLETE, INTERRUPTED = 1, 2, 3, 130
BY_SEVERITY = (0, INCOMPLETE, CHECK_FAILED, TROUBLE)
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
    status: int
    messages: str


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


def run_shard(command: list[str]) -> Shard:
    """Run on a worker. An exception makes Dask try again, which only helps a run that was killed."""
    worker, program = get_worker(), find_command(command[0])
    if program is None:
        return Shard(None, TROUBLE, f"error: worker {worker.address} cannot find {command[0]}\n")
    # Dask measures only its own process, so the worker's limit is applied here.
    allowed = (worker.memory_manager.memory_limit or sys.maxsize) // worker.state.nthreads
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as messages:
        guarded = [sys.executable, "-I", "-c", GUARD, program, *command[1:]]
        with psutil.Popen(guarded, stdin=subprocess.PIPE, stdout=out, stderr=messages) as guard:
            status = None
            while status is None:
                if is_unwanted(worker):
                    raise RuntimeError("the shard was cancelled")
                if memory_of(guard) > allowed:
                    cause = f"a shard needs more than its worker's {allowed >> 20} MiB of memory"
                    return Shard(None, TROUBLE, f"error: {cause}; use fewer or larger workers\n")
                with suppress(psutil.TimeoutExpired):
                    status = guard.wait(0.05)
        if status not in BY_SEVERITY:
            raise RuntimeError(f"{command[0]} ended with status {status}")
        out.seek(0)
        messages.seek(0)
        part, said = out.read(), messages.read().decode(errors="replace")
    is_whole = part.startswith(PART_END, part.rfind(b"\n", 0, -1) + 1)
    return Shard(part if is_whole else None, status, said)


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
    add("--retries", type=int, default=3, help="further tries for a shard (default: 3)")
    add("--stackloop", default="stackloop", help="the command, here and on the workers")
    add("job", nargs="+", help="after --: batch, sweep or census, with its flags")
    arguments = parser.parse_args()
    if arguments.job[0] not in JOBS:
        parser.error(f"the job is one of {', '.join(JOBS)}")
    if arguments.shards < 1:
        parser.error("--shards is 1 or more")
    if find_command(arguments.stackloop) is None:
        parser.error(f"cannot find {arguments.stackloop}; name it with --stackloop")
    output = arguments.output.resolve()
    if output.exists() and any(map(output.is_relative_to, inputs(arguments.job))):
        parser.error(f"{arguments.output} is an input, so it cannot also be the output")
    if arguments.job[0] == "census" and output.suffix == ".json" and "--json" not in arguments.job:
        arguments.job.append("--json")
    # These are about the whole result, so they go to the merge.
    merging = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    merging.add_argument("--tables")
    merging.add_argument("--bom", action="store_true")
    flags, arguments.job = merging.parse_known_args(arguments.job)
    arguments.merge = ["--bom"] * flags.bom + [f"--tables={flags.tables}"] * bool(flags.tables)
    return arguments


def inputs(job: list[str]) -> list[Path]:
    """The job's words that name something on this machine."""
    values = (word.partition("=")[2] if word.startswith("--") else word for word in job[1:])
    return [Path(value).resolve() for value in values if os.path.exists(value)]


def parts_folder(arguments: argparse.Namespace) -> Path:
    """The folder for this job's parts, emptied if an input has changed since they were made."""
    job_id = hashlib.sha256(repr((arguments.job, arguments.shards)).encode()).hexdigest()[:12]
    folder: Path = arguments.output.with_name(f".{arguments.output.name}.parts-{job_id}")
    files = [
        Path(file)
        for path in map(str, inputs(arguments.job))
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
    workers, limit = arguments.workers or os.cpu_count() or 1, arguments.memory_limit
    if arguments.job[0] == "census" and not arguments.workers:
        workers = max(1, min(workers, MEMORY_LIMIT // CENSUS_MEMORY))
    local = LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=MEMORY_LIMIT // workers if limit == "auto" else limit,
    )
    with local, Client(local) as client:
        yield client


def gather_parts(arguments: argparse.Namespace, parts: dict[str, Path]) -> bool:
    """Run the shards that have no part yet, and tell whether all now have one."""
    missing = [shard for shard, path in parts.items() if not path.exists()]
    # Dask already runs a shard on each core.
    has_threads = any(word.startswith(("--threads", "-j")) for word in arguments.job)
    threads = [] if has_threads else ["--threads", "1"]
    command = [arguments.stackloop, *arguments.job, "-o", "-", *threads, "--shard"]
    with connect(arguments) as client:
        shards = {
            client.submit(run_shard, [*command, name], retries=arguments.retries, pure=False): name
            for name in missing
        }
        for future in as_completed(list(shards)):
            name = shards.pop(future)
            shard: Shard = future.result()
            future.release()
            is_partial_census = arguments.job[0] == "census" and shard.status == INCOMPLETE
            if not is_partial_census:
                sys.stderr.write(shard.messages)
            if shard.part is None:
                return False
            status = 0 if is_partial_census else shard.status
            parts[name].with_suffix(".status").write_text(str(status))
            draft = parts[name].with_name(".draft")
            draft.write_bytes(shard.part)
            draft.replace(parts[name])
            print(f"shard {name} is done, {len(shards)} to go", file=sys.stderr)
    return True


def merge(arguments: argparse.Namespace, folder: Path) -> int:
    """Join the parts, and give the worst status of the shards."""
    # The folder is named and not its parts, which would outgrow Windows' command line.
    command = [str(find_command(arguments.stackloop)), "merge", *arguments.merge]
    command += ["-o", str(arguments.output.absolute()), str(folder.absolute())]
    run = subprocess.run(command, stderr=subprocess.PIPE, errors="replace", check=False)
    sys.stderr.write(run.stderr)
    status = max((int(f.read_text()) for f in folder.glob("*.status")), key=BY_SEVERITY.index)
    if "cannot merge" in run.stderr:
        print("these parts cannot be joined, so the next run starts again", file=sys.stderr)
    elif run.returncode != 0:
        return TROUBLE
    shutil.rmtree(folder)
    return TROUBLE if run.returncode != 0 else status


def main() -> int:
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Dask logs a traceback for each fault that it also raises, and one line says it better.
    logging.disable(logging.ERROR)
    folder, count, status = None, arguments.shards, TROUBLE
    try:
        folder = parts_folder(arguments)
        parts = {f"{number}/{count}": folder / str(number) for number in range(1, count + 1)}
        if gather_parts(arguments, parts):
            status = merge(arguments, folder)
    except KeyboardInterrupt:
        status = INTERRUPTED
    # Dask has many errors for a lost scheduler or worker, and none of them is a failed check.
    except Exception as error:  # noqa: BLE001
        print(f"error: {str(error) or repr(error)}", file=sys.stderr)
    if folder and any(folder.glob("*.status")):
        print(f"finished parts are kept in {folder}; the same command goes on", file=sys.stderr)
    elif folder:
        shutil.rmtree(folder, ignore_errors=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
