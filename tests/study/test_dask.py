"""A real scheduler and two worker processes, on loopback."""

import os
import signal

import pytest
from distributed import LocalCluster, WorkerPlugin

from phenoloom.parallel import run_tasks, scheduler
from phenoloom.workflows.spice.evaluate import evaluate_spice
from tests.conftest import run_cli


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


def tasks_done(cluster):
    return cluster.scheduler.n_tasks


@pytest.mark.parametrize(
    "command",
    [
        "evaluate spice survey --trait motility --method spice --method t-test",
        "evaluate pathways --clades genus",
        "conserve --trait motility",
    ],
)
def test_a_cluster_gives_the_local_result(demo, capsys, cluster, command):
    def rows(*options):
        found = run_cli(capsys, demo.home, *command.split(), *options).rows
        return [{name: row[name] for name in row if name != "seconds"} for row in found]

    before = tasks_done(cluster)
    assert rows("--scheduler", cluster.scheduler_address) == rows("--jobs", "1")
    assert tasks_done(cluster) > before + 2


def test_large_inputs_are_shipped_once_however_many_the_tasks(cluster):
    class Counted:
        times_sent = 0

        def __getstate__(self):
            self.times_sent += 1
            return {}

    def times_sent(tasks):
        shared = Counted()
        assert run_tasks(lambda shared, task: task, shared, range(tasks)) == list(range(tasks))
        return shared.times_sent

    with scheduler(cluster.scheduler_address):
        assert times_sent(40) == times_sent(1) > 0


def test_a_worker_killed_mid_run_changes_no_result(demo, cluster, tmp_path):
    mark = tmp_path / "killed"

    class DieOnce(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if start == "executing" and "unwrap" not in str(key) and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    def evaluated():
        table = evaluate_spice(demo, "survey", trait="motility", methods=["spice"]).table
        return table.drop(columns="seconds", errors="ignore")

    with cluster.get_client() as client:
        client.register_plugin(DieOnce())
    with scheduler(cluster.scheduler_address):
        on_cluster = evaluated()
    assert mark.exists() and on_cluster.equals(evaluated())


def test_a_scheduler_that_is_not_there(capsys, tmp_path):
    message = run_cli(capsys, tmp_path, "db", "status", "--scheduler", "no scheme://").stderr
    assert "No Dask scheduler" in message
