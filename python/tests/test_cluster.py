"""The Dask driver on real clusters on loopback."""

import os
import shlex
import signal
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest
from distributed import Client, LocalCluster

ENDLESS = shlex.split("sweep --count 1e15 --seed 424242")


def single_run(job):
    return subprocess.run(["stackloop", *job], capture_output=True, check=True).stdout


def drive(*words, cwd=None):
    words = ["stackloop-dask", *words]
    return subprocess.run(words, cwd=cwd, capture_output=True, text=True, check=False)


@contextmanager
def started(*words):
    with subprocess.Popen(["stackloop-dask", *words], stderr=subprocess.PIPE, text=True) as driver:
        try:
            yield driver
        finally:
            driver.kill()


@contextmanager
def two_workers(n_workers=2, **options):
    cluster = LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        n_workers=n_workers,
        threads_per_worker=1,
        **options,
    )
    with cluster, Client(cluster) as client:
        yield client, ["--scheduler", cluster.scheduler_address]


def endless_shards():
    commands = ((found, found.info["cmdline"] or []) for found in psutil.process_iter(["cmdline"]))
    return {found for found, words in commands if {"424242", "--shard"} <= set(words)}


def wait_until(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.1)
    pytest.fail("it never happened")


@pytest.mark.parametrize("allowed_failures", [3, 0])
def test_a_killed_worker_loses_nothing(tmp_path, allowed_failures):
    job = shlex.split("sweep --size 11..12 --count 40000 --seed 1 --simd off")
    output = tmp_path / "tally.csv"
    with two_workers(scheduler_kwargs={"allowed_failures": allowed_failures}) as (
        client,
        scheduler,
    ):
        address, pid = next(iter(client.run(os.getpid).items()))
        with started(*scheduler, "--shards", "16", "-o", output, "--", *job) as driver:
            assert any("is done" in line for line in driver.stderr)
            assert client.processing()[address], "the worker is in the middle of a shard"
            os.kill(pid, signal.SIGKILL)
            messages = driver.communicate(timeout=300)[1]
        assert driver.returncode == 0, messages
        assert pid not in client.run(os.getpid).values()
    assert output.read_bytes() == single_run(job)
    assert list(tmp_path.iterdir()) == [output]


def test_no_shard_outlives_its_driver_or_its_worker(tmp_path):
    with two_workers() as (client, scheduler):
        words = [*scheduler, "--shards", "1", "-o", tmp_path / "out", "--", *ENDLESS]
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with started(*words) as driver:
                wait_until(endless_shards)
                driver.send_signal(stop)
                assert driver.wait(60) == -stop
            wait_until(lambda: not endless_shards())
        with started(*words):
            running = wait_until(lambda: len(found := endless_shards()) == 2 and found)
            for pid in client.run(os.getpid).values():
                os.kill(pid, signal.SIGKILL)
            wait_until(lambda: not running & endless_shards())
    wait_until(lambda: not endless_shards())


def test_a_lost_scheduler_is_trouble_and_no_traceback(tmp_path, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "3s")
    with two_workers() as (client, scheduler):
        with started(*scheduler, "-o", tmp_path / "out", "--", *ENDLESS) as driver:
            wait_until(endless_shards)
            client.cluster.sync(client.cluster.scheduler.close)
            messages = driver.communicate(timeout=120)[1]
        wait_until(lambda: not endless_shards())
    assert (driver.returncode, "Traceback" in messages) == (2, False), messages
    assert "error: " in messages


def test_a_changed_input_starts_again(tmp_path):
    games, output = tmp_path / "games.txt", tmp_path / "out.csv"
    games.write_bytes(single_run(shlex.split("gen --count 30000 --seed 1")))
    job = ["batch", games, "--simd", "off"]
    with two_workers() as (_, scheduler):
        words = [*scheduler, "--shards", "12", "-o", output, "--", *job]
        with started(*words) as driver:
            assert any("is done" in line for line in driver.stderr)
        games.write_bytes(single_run(shlex.split("gen --count 30 --seed 2")))
        run = drive(*words)
    assert (run.returncode, "an input has changed" in run.stderr) == (0, True), run.stderr
    assert output.read_bytes() == single_run(job)


def test_a_shard_is_held_to_its_workers_memory(tmp_path):
    job = shlex.split("census --rules 17837 n7k1-390i00900130i00019300-11r")
    run = drive("--workers", "1", "--memory-limit", "300MiB", "-o", tmp_path / "c", "--", *job)
    assert (run.returncode, "300 MiB of memory" in run.stderr) == (2, True), run.stderr


def test_a_census_comes_with_its_tables(tmp_path):
    job = shlex.split("census --rules 17837 n3k1-3ai-11r")
    words = ["--shards", "3", "-o", tmp_path / "c.json", "--", *job, "--tables", tmp_path / "t"]
    assert drive(*words).returncode == 0
    assert (tmp_path / "c.json").read_bytes() == single_run([*job, "--json"])
    assert (tmp_path / "t/cells.csv").exists()


def test_all_boards_are_counted_in_shards(tmp_path):
    job = shlex.split("census --all-boards --size 3 --rules 17780 --json")
    run = drive("--shards", "3", "-o", tmp_path / "all.json", "--", *job)
    assert run.returncode == 0, run.stderr
    assert (tmp_path / "all.json").read_bytes() == single_run(job)


def test_bad_flags_fail_with_the_commands_own_words(tmp_path):
    run = drive("-o", tmp_path / "out", "--", *shlex.split("batch --random --size 99 --seed 1"))
    assert (run.returncode, "size 99" in run.stderr) == (2, True), run.stderr
    assert not list(tmp_path.iterdir())


def test_paths_statuses_and_guards_are_those_of_one_run(tmp_path):
    (tmp_path / "games.txt").write_text("n2k1-3i-11d\nn2k1-zz-11d\nn2k1-3i-11r\n")
    (tmp_path / "out.csv").write_text("mine")
    job = ["--", "batch", "games.txt"]
    with two_workers() as (_, scheduler):
        words = [*scheduler, "--shards", "2", "-o", "out.csv"]
        run = drive(*words, *job, cwd=tmp_path)
        assert (run.returncode, "parts are kept" in run.stderr) == (2, True), run.stderr
        assert (tmp_path / "out.csv").read_text() == "mine"
        run = drive(*words, "--overwrite", *job, cwd=tmp_path)
    assert (run.returncode, "is done" in run.stderr) == (2, False), run.stderr
    single = subprocess.run(["stackloop", *job[1:]], cwd=tmp_path, capture_output=True, check=False)
    assert (tmp_path / "out.csv").read_bytes() == single.stdout
    assert len(list(tmp_path.iterdir())) == 2


def test_a_scheduler_with_no_workers_is_named(tmp_path):
    with two_workers(n_workers=0) as (_, scheduler):
        run = drive(*scheduler, "--wait", "1", "-o", tmp_path / "out", "--", *ENDLESS)
    assert (run.returncode, run.stderr.count("has no workers")) == (2, 2), run.stderr
