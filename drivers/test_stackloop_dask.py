"""The driver on real clusters on loopback. STACKLOOP names the command."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

from distributed import Client, LocalCluster

STACKLOOP = os.environ["STACKLOOP"]
DRIVER = [sys.executable, Path(__file__).with_name("stackloop_dask.py"), "--stackloop", STACKLOOP]


def single_run(job):
    return subprocess.run([STACKLOOP, *job], capture_output=True, check=True).stdout


def test_a_killed_worker_loses_nothing(tmp_path):
    job = shlex.split("sweep --size 11..12 --count 40000 --seed 1 --simd off")
    output = tmp_path / "tally.csv"
    cluster = LocalCluster(
        host="127.0.0.1", dashboard_address="127.0.0.1:0", n_workers=2, threads_per_worker=1
    )
    with cluster, Client(cluster) as client:
        address, pid = next(iter(client.run(os.getpid).items()))
        flags = ["--scheduler", cluster.scheduler_address, "--shards", "16", "-o", output]
        with subprocess.Popen(
            [*DRIVER, *flags, "--", *job], stderr=subprocess.PIPE, text=True
        ) as driver:
            assert any("is done" in line for line in driver.stderr)
            assert client.processing()[address], "the worker is in the middle of a shard"
            os.kill(pid, signal.SIGKILL)
            messages = driver.communicate(timeout=300)[1]
        assert driver.returncode == 0, messages
        assert pid not in client.run(os.getpid).values()
    assert output.read_bytes() == single_run(job)
    assert list(tmp_path.iterdir()) == [output]


def test_the_default_cluster_runs_a_census(tmp_path):
    job = shlex.split("census --rules 17837 n3k1-3ai-11r")
    subprocess.run([*DRIVER, "--shards", "3", "-o", tmp_path / "c.json", "--", *job], check=True)
    assert (tmp_path / "c.json").read_bytes() == single_run([*job, "--json"])


def test_bad_flags_fail_with_the_commands_own_words(tmp_path):
    job = shlex.split("batch --random --size 99 --seed 1")
    run = subprocess.run(
        [*DRIVER, "-o", tmp_path / "out", "--", *job], capture_output=True, text=True, check=False
    )
    assert run.returncode == 2
    assert "size 99" in run.stderr
    assert not list(tmp_path.iterdir())
