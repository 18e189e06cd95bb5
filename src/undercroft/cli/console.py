"""Where Windows' standard streams differ from those of other systems."""

import errno
import os
import stat
import sys
from typing import Final

#: The console mode ENABLE_VIRTUAL_TERMINAL_PROCESSING, with ENABLE_PROCESSED_OUTPUT, which it needs.
ESCAPE_CODES: Final = 0x0004 | 0x0001


def switch_on_colour() -> bool:
    """Whether standard output shows colours, and they are wanted. Windows' own console has to be asked."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        system = ctypes.WinDLL("kernel32")
        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
        return bool(
            system.GetConsoleMode(console, ctypes.byref(mode))
            and system.SetConsoleMode(console, mode.value | ESCAPE_CODES)
        )
    return True


def is_closed_pipe(problem: OSError) -> bool:
    """Windows calls a write to one an invalid argument, as it does a bad file name."""
    if sys.platform == "win32" and problem.errno == errno.EINVAL and not problem.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(problem, BrokenPipeError)
