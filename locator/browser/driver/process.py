"""Start and kill a browser that is connected to us by two pipes. Ctrl-C does not reach it: we close it ourselves."""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from locator.browser.driver.connection import Connection

_LONGEST_MESSAGE = 1 << 31
_PIPE_BYTES = 1 << 20  # a screenshot passes in few reads, each of which waits for Python's other threads

if sys.platform == "win32":
    from asyncio.windows_utils import PipeHandle, pipe

    async def start(command: list[str], log: int) -> tuple[Process, Connection]:
        """The browser is told the handles that it inherits, as ChromeDriver does it. Our ends are as asyncio's own."""
        its_input, our_output = pipe(duplex=True, overlapped=(False, True))
        our_input, its_output = pipe(overlapped=(True, False), bufsize=_PIPE_BYTES)
        with PipeHandle(its_input), PipeHandle(its_output):
            for handle in (its_input, its_output):
                os.set_handle_inheritable(handle, True)
            process = await asyncio.create_subprocess_exec(
                *command,
                f"--remote-debugging-io-pipes={its_input},{its_output}",
                stderr=log,
                startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [its_input, its_output]}),
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            )
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(_LONGEST_MESSAGE)
        await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), PipeHandle(our_input))
        writer, _ = await loop.connect_write_pipe(asyncio.Protocol, PipeHandle(our_output))
        return process, Connection(reader, writer)

else:

    async def start(command: list[str], log: int) -> tuple[Process, Connection]:
        """The browser reads the file 3 and writes the file 4."""
        shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", *command]
        process = await asyncio.create_subprocess_exec(
            *shell,
            stdin=PIPE,
            stdout=PIPE,
            stderr=log,
            start_new_session=True,
            limit=_LONGEST_MESSAGE,
            pipesize=_PIPE_BYTES,
        )
        assert process.stdin and process.stdout
        return process, Connection(process.stdout, process.stdin.transport)


def kill(process: Process) -> None:
    """With all that it has started."""
    import psutil

    if process.returncode is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            for each in (*parent.children(recursive=True), parent):
                with suppress(psutil.Error):
                    each.kill()
