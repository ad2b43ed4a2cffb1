"""Serve the course to a browser."""

import argparse
import errno
import os
import signal
from collections.abc import Sequence
from pathlib import Path

from splitlab.commands._course import add_course_option
from splitlab.errors import InputError

EVERY_INTERFACE = "0.0.0.0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=5006, help="default: %(default)s")
    parser.add_argument("--show", action="store_true", help="open the course in a browser")
    parser.add_argument(
        "--classroom", action="store_true", help="let other devices on this network in, and show them where"
    )
    parser.add_argument("--address", help="with --classroom: which of this machine's addresses to show")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME[:PORT]",
        help="also answer to this name, such as a proxy's; may be repeated",
    )
    parser.add_argument("--runtime", type=Path, metavar="DIR", help="serve this copy from `splitlab runtime`")
    add_course_option(parser)


def run(args: argparse.Namespace) -> int:
    from splitlab.web import workers
    from splitlab.web.server import network
    from splitlab.web.server.page_cache import PAGE_CACHE

    if args.address and not args.classroom:
        raise InputError("--address goes with --classroom.")
    lan = network.classroom_addresses(args.address) if args.classroom else []
    if not lan:
        os.environ.setdefault("SPLITLAB_WARM", "1")  # one reader needs one warm worker
    try:
        workers.collect_less_often()
        if os.environ.get("SPLITLAB_WARM") != "0":
            PAGE_CACHE.start_early()
        serve(args.port, lan, args.allow_host, args.runtime, show=args.show)
    finally:
        workers.stop_all()
    return 0


def serve(
    port: int,
    lan: Sequence[str] = (),
    hosts: Sequence[str] = (),
    runtime: Path | None = None,
    *,
    page: str = "",
    show: bool = False,
) -> None:
    """Until Ctrl+C. `page` is the query of the page to announce and show."""
    from panel.io.application import build_single_handler_application
    from panel.io.server import Server

    from splitlab.course.folders import APP
    from splitlab.web.runtime import served
    from splitlab.web.server import network

    if not 0 < port < 2**16:
        raise InputError(f"--port must be from 1 to 65535, got {port}.")
    try:
        server = Server(
            {"/app": build_single_handler_application(APP)},
            address=EVERY_INTERFACE if lan else network.LOOPBACK,
            port=port,
            extra_patterns=served.offer(runtime),
            allow_websocket_origin=network.allowed_origins(port, list(lan), list(hosts)),
        )
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise InputError(f"port {port} is in use. Choose another with --port.") from None
    server.start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are stopped in order
    if lan:
        urls = [f"http://{address}:{port}/app" for address in lan]
        network.CLASSROOM.url = urls[0]
        _invite(urls)
        print(f"For the projector: http://localhost:{port}/app?chapter=host")
        server.io_loop.add_callback(_say_when_warm)
    # A KeyboardInterrupt that lands in a finaliser is dropped, and the server would run on.
    loop = server.io_loop.asyncio_loop
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(loop.stop))
    print(f"SplitLab is at http://localhost:{port}/app{page}  (Ctrl+C stops it)", flush=True)
    if show:
        server.io_loop.add_callback(server.show, f"/app{page}")
    server.io_loop.start()


async def _say_when_warm() -> None:
    from splitlab.web.server.warm_up import warming

    print("Students can join now. Until every chapter is prepared, some may open slowly.", flush=True)
    await warming()
    print("Every chapter is prepared.", flush=True)


def _invite(urls: list[str]) -> None:
    import segno

    segno.make_qr(urls[0]).terminal(compact=True)
    print(f"Students open {urls[0]}")
    if urls[1:]:
        print(f"On another network this machine is {' or '.join(urls[1:])}; --address picks one to show.")
