"""A pstdio adapter that runs programs on pseudo-terminals. It speaks docs/protocol.md as JSON lines on stdio."""

import asyncio
import base64
import contextlib
import errno
import fcntl
import json
import os
import signal
import struct
import subprocess
import sys
import termios

MAX_CHUNK_BYTES = 64 * 1024
MAX_MESSAGE_BYTES = 4 * 1024 * 1024

# A program inherits only these, so that the host's secrets stay behind.
INHERITED_NAMES = """
    HOME USER LOGNAME SHELL ZDOTDIR PATH TMPDIR TZ EDITOR VISUAL PAGER
    LANG LANGUAGE LC_ALL LC_ADDRESS LC_COLLATE LC_CTYPE LC_IDENTIFICATION LC_MEASUREMENT
    LC_MESSAGES LC_MONETARY LC_NAME LC_NUMERIC LC_PAPER LC_TELEPHONE LC_TIME
    XDG_CACHE_HOME XDG_CONFIG_DIRS XDG_CONFIG_HOME XDG_DATA_DIRS XDG_DATA_HOME XDG_RUNTIME_DIR XDG_STATE_HOME
    NO_PROXY no_proxy SSL_CERT_DIR SSL_CERT_FILE NODE_EXTRA_CA_CERTS
""".split()
# A proxy's address is inherited too, unless it has a user or a query, where a password or a token may stand.
PROXY_NAMES = "HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy".split()
INHERITED = {
    name: value
    for name, value in os.environ.items()
    if name in INHERITED_NAMES or (name in PROXY_NAMES and "@" not in value and "?" not in value)
}

channels = {}


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def wire_error(message, code="failed"):
    return {"code": -32601 if code == "unavailable" else -32000, "message": message, "data": {"code": code}}


def set_size(fd, cols, rows):
    fcntl.ioctl(fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, cols, 0, 0))


class Channel:
    """One program, and the stream that carries its output."""

    def __init__(self, id, request):
        self.stream = f"$/stream/{id}"
        self.has_terminal = request.get("pty", True)
        self.acknowledged = asyncio.Event()
        self.exited = asyncio.Event()
        self.stirred = asyncio.Event()  # There is output, or the program has exited.
        self.writer = None
        self.fd, far_end = os.openpty() if self.has_terminal else os.pipe()
        try:
            if self.has_terminal:
                set_size(self.fd, request["cols"], request["rows"])
            self.process = subprocess.Popen(
                request.get("command", ["/bin/sh"]),
                cwd=request.get("cwd"),
                env={**INHERITED, "TERM": "xterm-256color", **request.get("env", {})},
                stdin=far_end if self.has_terminal else subprocess.DEVNULL,
                stdout=far_end,
                stderr=far_end,
                start_new_session=True,
                preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if self.has_terminal else None,
            )
        except Exception:
            os.close(self.fd)
            raise
        finally:
            os.close(far_end)
        os.set_blocking(self.fd, False)
        self.pump = asyncio.create_task(self.pump_output())

    def check_exit(self):
        if self.process.poll() is not None:
            self.exited.set()
            self.stirred.set()

    async def wait_for(self, event, watch, unwatch):
        event.clear()
        watch(self.fd, event.set)
        try:
            await event.wait()
        finally:
            unwatch(self.fd)

    async def read(self):
        """The next chunk, or nothing once the program has exited and all that it wrote has been read."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                return os.read(self.fd, MAX_CHUNK_BYTES)
            except BlockingIOError:
                if self.exited.is_set():
                    return b""
                await self.wait_for(self.stirred, loop.add_reader, loop.remove_reader)
            except OSError as error:
                if error.errno == errno.EIO:  # How Linux ends a terminal's output.
                    return b""
                raise

    async def pump_output(self):
        try:
            while chunk := await self.read():
                self.acknowledged.clear()
                send(method=self.stream, params={"data": {"$bytes": base64.b64encode(chunk).decode()}})
                await self.acknowledged.wait()
            await self.exited.wait()
            status = self.process.returncode
            name = next((known.name for known in signal.Signals if known == -status), None)
            send(method=self.stream, params={"end": {"code": status if status >= 0 else None, "signal": name}})
        except OSError as error:
            send(method=self.stream, params={"error": wire_error(str(error))})

    async def write(self, data):
        if not self.has_terminal:
            raise OSError("A program without a terminal has no input")
        loop = asyncio.get_running_loop()
        self.writer = asyncio.current_task()
        while data and not self.exited.is_set():
            try:
                data = data[os.write(self.fd, data) :]
            except BlockingIOError:
                await self.wait_for(asyncio.Event(), loop.add_writer, loop.remove_writer)

    def kill(self, name):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.Signals[name])

    async def close(self):
        self.kill("SIGKILL")
        tasks = [task for task in (self.pump, self.writer) if task]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        os.close(self.fd)
        await self.exited.wait()


async def serve(method, params):
    id = params.get("id")
    if method == "adapter.describe":
        return {"apiVersion": 1, "id": "python-example", "capabilities": ["terminal", "programs"]}
    if method == "adapter.open":
        # Nothing here awaits, so a close can never find an open half done.
        channel = channels[id] = Channel(id, params["request"])
        return {"resizable": channel.has_terminal, "killable": True, "pid": channel.process.pid}
    if method == "adapter.write":
        await channels[id].write(base64.b64decode(params["data"]["$bytes"]))
    elif method == "adapter.resize":
        set_size(channels[id].fd, params["cols"], params["rows"])
    elif method == "adapter.kill":
        channels[id].kill(params["signal"])
    elif method == "adapter.close":
        if id in channels:
            await channels[id].close()
            del channels[id]
    else:
        raise NotImplementedError(f"Unknown method: {method}")
    return None


async def answer(call):
    try:
        send(id=call["id"], result=await serve(call["method"], call.get("params", {})))
    except asyncio.CancelledError:
        send(id=call["id"], error=wire_error("The channel is closed", "closed"))
    except NotImplementedError as error:
        send(id=call["id"], error=wire_error(str(error), "unavailable"))
    except Exception as error:
        send(id=call["id"], error=wire_error(str(error)))


async def main():
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGCHLD, lambda: [channel.check_exit() for channel in channels.values()])
    lines = asyncio.StreamReader(limit=MAX_MESSAGE_BYTES)
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)

    calls = set()  # The loop itself holds tasks only weakly.
    async for line in lines:
        message = json.loads(line)
        method = message["method"]
        if method == "$/close":
            break
        if "id" in message:
            # Each call is a task, so that a blocked write holds nothing else up.
            task = asyncio.create_task(answer(message))
            calls.add(task)
            task.add_done_callback(calls.discard)
        elif method.startswith("$/credit/") and "bytes" in message["params"]:
            if channel := channels.get(method.removeprefix("$/credit/")):
                channel.acknowledged.set()

    # The host has gone: its programs go too, and nobody is left to hear an answer.
    for channel in channels.values():
        channel.kill("SIGKILL")
    os._exit(0)


asyncio.run(main())
