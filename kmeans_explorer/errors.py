"""The errors that pages and the command line show to people. Any other is a bug, and is left to show as one."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and, where there is one, the fix."""
