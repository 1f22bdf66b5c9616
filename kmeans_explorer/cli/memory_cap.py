"""Working under a cap on memory, and knowing when it has been reached."""

import os
import sys

# What libraries say, in errors of other types, when there is no room for one more thread or extension module.
_SIGNS = ("can't start new thread", "Failed to launch worker thread", "failed to map segment")


def mind_the_cap() -> None:
    """Arrow's own allocator reserves a gigabyte of addresses at a time, all of which `ulimit -v` counts."""
    if sys.platform != "win32":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in _SIGNS)
