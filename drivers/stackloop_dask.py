#!/usr/bin/env python3
"""Run a stackloop batch, sweep or census as shards on Dask, and merge them.

    stackloop_dask.py --shards 64 -o tally.csv -- sweep --size 4..12 --count 1e7 --seed 1

Workers need the stackloop command and nothing else: each part comes back over Dask's own
connection. Finished parts wait in a folder beside the output, so the same command goes on after an
interruption.
"""

import argparse
import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, KilledWorker, LocalCluster, as_completed

JOBS = ("batch", "sweep", "census")
PART_END = b"#stackloop-end "
CHECK_FAILED, TROUBLE, INCOMPLETE, INTERRUPTED = 1, 2, 3, 130
BY_SEVERITY = (0, INCOMPLETE, CHECK_FAILED, TROUBLE)


@dataclass(frozen=True)
class Shard:
    """What one run of the command left."""

    part: bytes | None
    status: int
    messages: str


def run_shard(command: list[str]) -> Shard:
    """Run on a worker. An exception makes Dask try again, which only helps a run that was killed."""
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if run.returncode not in BY_SEVERITY:
        raise RuntimeError(f"{command[0]} ended with status {run.returncode}")
    is_whole = run.stdout.startswith(PART_END, run.stdout.rfind(b"\n", 0, -1) + 1)
    return Shard(
        run.stdout if is_whole else None, run.returncode, run.stderr.decode(errors="replace")
    )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("-o", "--output", type=Path, required=True, help="the merged result")
    parser.add_argument("--shards", type=int, default=16, help="how many shards (default: 16)")
    parser.add_argument("--scheduler", help="a scheduler's address (default: a local cluster)")
    parser.add_argument(
        "--workers", type=int, help="workers of the local cluster (default: one a core)"
    )
    parser.add_argument(
        "--retries", type=int, default=3, help="further tries for a shard (default: 3)"
    )
    parser.add_argument(
        "--stackloop", default="stackloop", help="the command, here and on the workers"
    )
    parser.add_argument("job", nargs="+", help="after --: batch, sweep or census, with its flags")
    arguments = parser.parse_args()
    if arguments.job[0] not in JOBS:
        parser.error(f"the job is one of {', '.join(JOBS)}")
    if arguments.shards < 1:
        parser.error("--shards is 1 or more")
    if shutil.which(arguments.stackloop) is None:
        parser.error(f"cannot find {arguments.stackloop}; name it with --stackloop")
    output = arguments.output.resolve()
    inputs = [Path(word).resolve() for word in arguments.job[1:]]
    if output.exists() and any(output.is_relative_to(path) for path in inputs):
        parser.error(f"{arguments.output} is an input, so it cannot also be the output")
    if arguments.job[0] == "census" and output.suffix == ".json" and "--json" not in arguments.job:
        arguments.job.append("--json")
    return arguments


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    if scheduler:
        with Client(scheduler) as client:
            yield client
        return
    local = LocalCluster(
        host="127.0.0.1", dashboard_address="127.0.0.1:0", n_workers=workers, threads_per_worker=1
    )
    with local, Client(local) as client:
        yield client


def gather_parts(arguments: argparse.Namespace, parts: dict[str, Path]) -> bool:
    """Run the shards that have no part yet, and tell whether all now have one."""
    missing = [shard for shard, path in parts.items() if not path.exists()]
    # Dask already runs a shard on each core.
    has_threads = any(word.startswith(("--threads", "-j")) for word in arguments.job)
    command = [
        arguments.stackloop,
        *arguments.job,
        "-o",
        "-",
        *([] if has_threads else ["--threads", "1"]),
    ]
    with connect(arguments.scheduler, arguments.workers) as client:
        shards = {
            client.submit(
                run_shard, [*command, "--shard", shard], retries=arguments.retries, pure=False
            ): shard
            for shard in missing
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
            parts[name].with_suffix(".status").write_text(
                str(0 if is_partial_census else shard.status)
            )
            draft = parts[name].with_suffix(".draft")
            draft.write_bytes(shard.part)
            draft.replace(parts[name])
            print(f"shard {name} is done, {len(shards)} to go", file=sys.stderr)
    return True


def main() -> int:
    arguments = parse_arguments()
    job_id = hashlib.sha256(repr((arguments.job, arguments.shards)).encode()).hexdigest()[:12]
    folder = arguments.output.with_name(f".{arguments.output.name}.parts-{job_id}")
    parts = {
        f"{number}/{arguments.shards}": folder / str(number)
        for number in range(1, arguments.shards + 1)
    }
    try:
        folder.mkdir(exist_ok=True)
        merge = [arguments.stackloop, "merge", *parts.values(), "-o", arguments.output]
        if gather_parts(arguments, parts) and subprocess.run(merge, check=False).returncode == 0:
            statuses = [int(path.with_suffix(".status").read_text()) for path in parts.values()]
            shutil.rmtree(folder)
            return max(statuses, key=BY_SEVERITY.index)
        status = TROUBLE
    except KeyboardInterrupt:
        status = INTERRUPTED
    except (OSError, RuntimeError, KilledWorker) as error:
        print(f"error: {error}", file=sys.stderr)
        status = TROUBLE
    if any(path.exists() for path in parts.values()):
        print(f"finished parts are kept in {folder}; the same command goes on", file=sys.stderr)
    else:
        shutil.rmtree(folder, ignore_errors=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
