"""The one error that pages and the command line show to people."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and, where there is one, the fix."""
