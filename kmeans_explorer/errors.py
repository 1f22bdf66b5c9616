"""The ways in which work ends early. Any other error is a bug, and is left to show as one."""

import signal

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and, where there is one, the fix."""
