"""What a command's exit code means."""

from enum import IntEnum


class ExitCode(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    OUR_FAULT = 4
    INTERRUPTED = 130


# By a deal's verdict.
DEAL_CODES = {"winnable": ExitCode.YES, "unwinnable": ExitCode.NO, "unknown": ExitCode.UNKNOWN}
