"""Running the capture job on many machines, with Procrastinate's queue in the store's own PostgreSQL database.

The queue only shares out the work. That each slot is captured once rests on the store, as under `track run`.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import procrastinate
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager

from locator import times
from locator.store.database import StoreError
from locator.store.tracking.queue import prepare_queue, server_time
from locator.store.tracking.schedule import CLOCK_SLACK
from locator.tracking.job import DueHost, Tracker
from locator.tracking.scheduler import CHORE_SECONDS, stopped_by_sigterm, visiting
from locator.tracking.visits import Visits

QUEUE = "locate"
DISPATCH_SECONDS = 5
STOP_POLL_SECONDS = 0.2
log = logging.getLogger(__name__)


class _OneLine(logging.Handler):
    """Passes a library's errors to our log, without their tracebacks."""

    def emit(self, record: logging.LogRecord) -> None:
        log.error("%s", " ".join(record.getMessage().split()))


def work(tracker: Tracker, jobs: int | None) -> None:
    """Until SIGTERM or Ctrl-C. Raises StoreError when the database is lost."""
    store = tracker.store
    if abs(server_time(store) - times.now()) > CLOCK_SLACK / 2:  # workers that disagree would undo each other's slots
        raise StoreError(f"this machine's clock differs from that of {store.name}; set both right")
    prepare_queue(store, QUEUE, SchemaManager.get_schema())
    for library in ("procrastinate", "psycopg"):
        logging.getLogger(library).addHandler(_OneLine(logging.ERROR))
    conninfo = store.url.set(drivername="postgresql").render_as_string(hide_password=False)
    try:
        # psycopg cannot use the loop that Windows has by default.
        with (
            stopped_by_sigterm(tracker),
            visiting(tracker, jobs) as visits,
            asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
        ):
            runner.run(_serve(_app(tracker, visits, conninfo), tracker))
    except procrastinate.exceptions.ConnectorException as error:
        raise StoreError(f"the store {store.name} failed: {error.__cause__ or error}") from error
    except KeyboardInterrupt:
        pass


def _app(tracker: Tracker, visits: Visits, conninfo: str) -> procrastinate.App:
    app = procrastinate.App(connector=procrastinate.PsycopgConnector(conninfo=conninfo, min_size=1, max_size=3))

    @app.task(name="visit", queue=QUEUE)
    async def visit(host: str, is_troubled: bool = False) -> None:
        """The job ends when this worker has room for the next. A host that it passes over is queued again."""
        if not tracker.stopping.is_set() and visits.start(DueHost(host, is_troubled or host in tracker.put_off)):
            await asyncio.to_thread(visits.wait_for_room)

    # Procrastinate runs each tick of a periodic task on one worker only, so no scheduler process is needed.
    @app.periodic(cron=f"* * * * * */{DISPATCH_SECONDS}")
    @app.task(name="dispatch", queue=QUEUE, queueing_lock="dispatch", priority=1)
    async def dispatch(timestamp: int) -> None:
        waiting = {job.queueing_lock for job in await app.job_manager.list_jobs_async(queue=QUEUE, status="todo")}
        for host in await asyncio.to_thread(tracker.due_hosts):
            if (lock := f"visit {host.name}") not in waiting:
                with suppress(procrastinate.exceptions.AlreadyEnqueued):
                    await visit.configure(queueing_lock=lock).defer_async(host=host.name, is_troubled=host.is_troubled)

    @app.periodic(cron=f"* * * * * */{CHORE_SECONDS}")
    @app.task(name="chores", queue=QUEUE, queueing_lock="chores", priority=1)
    async def chores(timestamp: int) -> None:
        _in_background(tracker.do_chores)

    @app.periodic(cron="17 * * * *")
    @app.task(name="tidy", queue=QUEUE, queueing_lock="tidy", priority=1)
    async def tidy(timestamp: int) -> None:
        # A dead worker's sites are still due, and so were queued again long ago.
        for job in await app.job_manager.get_stalled_jobs(queue=QUEUE, seconds_since_heartbeat=600):
            await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)
        _in_background(tracker.tidy)

    return app


def _in_background(task: Callable[[], None]) -> None:
    """The worker runs one job at a time, so a slow task must not be waited for."""
    asyncio.get_running_loop().run_in_executor(None, task)


async def _serve(app: procrastinate.App, tracker: Tracker) -> None:
    async with app.open_async():
        worker = asyncio.create_task(
            app.run_worker_async(queues=[QUEUE], delete_jobs="always", install_signal_handlers=False)
        )
        log.info("waiting for work")
        try:
            while not tracker.stopping.is_set():
                await asyncio.wait([worker], timeout=STOP_POLL_SECONDS)
                if worker.done():
                    worker.result()
                    raise StoreError(f"the worker lost its connection to {tracker.store.name}")
        finally:
            tracker.stopping.set()
            worker.cancel()
            await asyncio.wait([worker])
