"""A Dask scheduler, or given its address a worker, on 127.0.0.1 alone. It prints its own address.

It ends when its standard input closes, so it cannot outlive the test that started it.
"""

import asyncio
import os
import sys

from distributed import Scheduler, Worker

HOST = "127.0.0.1"


def keep_to_loopback(event, arguments):
    """Left to its defaults, distributed opens a socket to a public address to learn its own."""
    address = arguments[1] if event in ("socket.connect", "socket.bind", "socket.sendto") else None
    if isinstance(address, tuple) and address[0] != HOST:
        print(f"Stopped before {event} to {address}", file=sys.stderr, flush=True)
        os._exit(1)


async def main(*scheduler):
    # With the dashboard off there is still a small HTTP server, at the dashboard's address.
    place = {"host": HOST, "port": 0, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    node = await (Worker(*scheduler, nthreads=1, **place) if scheduler else Scheduler(**place))
    print(node.address, flush=True)
    await asyncio.to_thread(sys.stdin.read)
    os._exit(0)


if __name__ == "__main__":
    sys.addaudithook(keep_to_loopback)
    asyncio.run(main(*sys.argv[1:]))
