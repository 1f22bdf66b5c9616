"""The `kmeans-explorer` command. Each command imports what it needs when it runs, so that `--help` answers at once."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from io import StringIO

from kmeans_explorer.cli.arguments import parse
from kmeans_explorer.cli.launch import launch_app
from kmeans_explorer.cli.memory_cap import is_out_of_memory, mind_the_cap
from kmeans_explorer.cli.terminal import complain
from kmeans_explorer.errors import STOP_SIGNALS, InputError

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdout, sys.stderr = sys.stdout or StringIO(), sys.stderr or StringIO()  # None if the caller closed them
    if argv is None:
        _collect_less_garbage()
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    try:
        _run((sys.argv[1:] if argv is None else argv) or ["app"])
    except KeyboardInterrupt:
        complain("stopped.")
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = None
        return 0
    except InputError as error:
        # A question about how to read the file carries the option that answers it.
        option = getattr(error, "option", None)
        complain(f"{error} Set it with --{option.replace('_', '-')}." if option else str(error))
        return BAD_INPUT
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        return BAD_INPUT
    except Exception as error:
        if not is_out_of_memory(error):
            raise
        complain("not enough memory for this file. Use fewer rows or columns, or split it into parts and use --dask.")
        return BAD_INPUT
    return 0


def _collect_less_garbage() -> None:
    """Searching the libraries' objects for cycles, as they load and at exit, would take a fifth of a small job."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _stop(*_: object) -> None:
    """Being told to end is like Ctrl-C, and a second Ctrl-C must not cut the clearing up short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run(words: Sequence[str]) -> None:
    # OpenBLAS's idle threads would spin for 2**26 cycles after each product, which doubles a sweep's processor time.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    mind_the_cap()
    arguments = parse(words)
    if arguments.command == "app":
        launch_app(arguments)
    elif getattr(arguments, "dask", None) is not None:
        if not find_spec("distributed"):
            raise InputError('--dask needs Dask. Install it with: pip install "dask[distributed]"')
        from kmeans_explorer.cli import on_dask

        getattr(on_dask, arguments.command)(arguments)
    else:
        from kmeans_explorer.cli import commands

        getattr(commands, arguments.command)(arguments)
