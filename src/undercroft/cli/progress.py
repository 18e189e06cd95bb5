"""How far a long job over seeds has got, on standard error."""

import sys
import time
from datetime import timedelta
from typing import TYPE_CHECKING, Final, Self

from undercroft.model.errors import counted

if TYPE_CHECKING:
    from rich.progress import Progress

#: Where there is no terminal, as in a log, a line is written this often.
LOG_SECONDS: Final = 10
LONGEST_WAIT: Final = timedelta(days=999)


class Meter:
    """A bar with the rate and the time left. Call it with the number of seeds done."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.done = 0
        self._inherited = 0
        self._started = self._logged = time.monotonic()
        self._bar = _terminal_bar(total) if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *failure: object) -> None:
        if self._bar:
            self._bar.stop()

    def inherit(self, done: int) -> None:
        """Count seeds that an earlier run did, which say nothing of the rate."""
        self.done = self._inherited = done

    def __call__(self, done: int) -> None:
        self.done = done
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, description=self._status())
        elif time.monotonic() >= self._logged + LOG_SECONDS:
            self._logged = time.monotonic()
            print(self._status(), file=sys.stderr, flush=True)

    def print_result(self, line: str) -> None:
        """To standard output, and above the bar if the two share a screen."""
        if self._bar and sys.stdout.isatty():
            self._bar.console.out(line, highlight=False)
        else:
            print(line, flush=True)

    @property
    def seconds(self) -> float:
        return max(time.monotonic() - self._started, 1e-6)

    def _status(self) -> str:
        status = f"{self.done:,} of {counted(self.total, 'seed')}"
        if rate := (self.done - self._inherited) / self.seconds:
            left = timedelta(
                seconds=round(min((self.total - self.done) / rate, LONGEST_WAIT.total_seconds()))
            )
            status += f", {rate:,.{0 if rate >= 10 else 1}f} a second, {left} left"
        return status


def _terminal_bar(total: int) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    console = Console(stderr=True)
    bar = Progress(
        BarColumn(20), "{task.description}", console=console, transient=True, redirect_stdout=False
    )
    bar.add_task("", total=total)
    return bar
