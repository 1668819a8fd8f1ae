"""Running the capture job on many machines, with Procrastinate's queue in the store's own PostgreSQL database.

The queue only shares out the work. That each slot is captured once rests on the store, as under `track run`.
"""

from __future__ import annotations

import asyncio
import logging
import signal
from contextlib import suppress

import procrastinate
import sqlalchemy as sa
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager

from locator.service.job import Tracker
from locator.store.base import BaseStore
from locator.store.database import SCHEMA_LOCK, StoreError

QUEUE = "locate"
DISPATCH_SECONDS = 5
log = logging.getLogger(__name__)


class _OneLine(logging.Handler):
    """Passes a library's errors to our log, without their tracebacks."""

    def emit(self, record: logging.LogRecord) -> None:
        log.error("%s", " ".join(record.getMessage().split()))


def work(tracker: Tracker, jobs: int) -> None:
    """Until SIGTERM or Ctrl-C. Raises StoreError when the database is lost."""
    store = tracker.store
    _create_queue(store)
    for library in ("procrastinate", "psycopg"):
        logging.getLogger(library).addHandler(_OneLine(logging.ERROR))
    conninfo = store.url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        asyncio.run(_serve(_app(tracker, conninfo), tracker, jobs))
    except procrastinate.exceptions.ConnectorException as error:
        raise StoreError(f"the store {store.name} failed: {error.__cause__ or error}") from error
    if not tracker.stopping.is_set():
        raise StoreError(f"the worker lost its connection to {store.name}")


def _app(tracker: Tracker, conninfo: str) -> procrastinate.App:
    app = procrastinate.App(connector=procrastinate.PsycopgConnector(conninfo=conninfo, min_size=1, max_size=3))

    @app.task(name="visit", queue=QUEUE)
    def visit(host: str) -> None:
        tracker.visit(host)

    # Procrastinate runs each tick of a periodic task on one worker only, so no scheduler process is needed.
    @app.periodic(cron=f"* * * * * */{DISPATCH_SECONDS}")
    @app.task(name="dispatch", queue=QUEUE, queueing_lock="dispatch", priority=1)
    async def dispatch(timestamp: int) -> None:
        waiting = {job.queueing_lock for job in await app.job_manager.list_jobs_async(queue=QUEUE, status="todo")}
        for host in await asyncio.to_thread(tracker.due_hosts):
            if (lock := f"visit {host}") not in waiting:
                with suppress(procrastinate.exceptions.AlreadyEnqueued):
                    await visit.configure(queueing_lock=lock).defer_async(host=host)

    @app.periodic(cron="17 * * * *")
    @app.task(name="tidy", queue=QUEUE, queueing_lock="tidy")
    async def tidy(timestamp: int) -> None:
        # A dead worker's sites are still due, and so were queued again long ago.
        for job in await app.job_manager.get_stalled_jobs(queue=QUEUE, seconds_since_heartbeat=600):
            await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)
        await asyncio.to_thread(tracker.tidy)

    return app


async def _serve(app: procrastinate.App, tracker: Tracker, jobs: int) -> None:
    def stop() -> None:
        tracker.stopping.set()
        worker.cancel()  # it lets the jobs under way finish

    async with app.open_async():
        worker = asyncio.create_task(
            app.run_worker_async(queues=[QUEUE], concurrency=jobs, delete_jobs="always", install_signal_handlers=False)
        )
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop)
        log.info("waiting for work")
        with suppress(asyncio.CancelledError):
            await worker


def _create_queue(store: BaseStore) -> None:
    with store.writing() as connection:
        store.lock(connection, SCHEMA_LOCK)
        if not sa.inspect(connection).has_table("procrastinate_jobs"):
            connection.exec_driver_sql(SchemaManager.get_schema(), execution_options={"no_parameters": True})
