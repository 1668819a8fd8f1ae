from pathlib import Path

import pytest
from procrastinate.schema import SchemaManager

from eval.tracking_rig import Newspaper, add_pages, count, edition, running, track, wait_for
from locator.store.tracking.queue import prepare_queue
from locator.store_api import Store


def execute(store, sql):
    with store.writing() as connection:
        connection.exec_driver_sql(sql, execution_options={"no_parameters": True})


def add_job(store, queue):
    execute(store, f"INSERT INTO procrastinate_jobs (queue_name, task_name) VALUES ('{queue}', 'dispatch')")


def jobs(store):
    with store.reading() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM procrastinate_jobs").scalar()


@pytest.fixture
def store(postgres):
    """With the queue's tables as Procrastinate 3.10 had them."""
    with Store(postgres, create=True) as store:
        for migration in sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql")):
            if migration.name < "03.11":
                execute(store, migration.read_text())
        yield store


def test_a_worker_renews_an_older_queue_and_captures(store, postgres, tmp_path):
    add_job(store, "locate")
    with Newspaper(lambda _: edition(0)) as paper:
        add_pages(store, [paper], 1)
        with running(track(postgres, "worker"), tmp_path / "log") as worker:
            wait_for(lambda: count(store, "captures") == 1)
            worker.terminate()
            assert worker.wait(60) == 0


def test_a_current_queue_is_left_to_the_workers_that_use_it(store):
    prepare_queue(store, "locate", SchemaManager.get_schema())
    add_job(store, "locate")
    prepare_queue(store, "locate", SchemaManager.get_schema())
    assert jobs(store) == 1


def test_the_jobs_of_another_program_are_kept(store):
    add_job(store, "invoices")
    prepare_queue(store, "locate", SchemaManager.get_schema())
    assert jobs(store) == 1
