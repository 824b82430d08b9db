"""Times the programs of a benchmark case and checks that their results agree."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path

TIMEOUT_EXIT_CODE = 124  # Returned by timeout(1).

Command = Sequence[str | Path]


class ResultMismatchError(Exception):
    """Two programs returned different results for the same input."""


@dataclass
class Run:
    result: str
    seconds: float | None  # None for a saved result.
    megabytes: float | None = None


@dataclass
class Program:
    """A program and its runs. `run_once` takes a timeout in seconds and returns None on expiry."""

    name: str
    run_once: Callable[[float], Run | None]
    runs: list[Run] = field(default_factory=list)
    timed_out_after: float | None = None

    def get_median_seconds(self) -> float | None:
        times = [run.seconds for run in self.runs if run.seconds is not None]
        return statistics.median(times) if times else self.timed_out_after

    def get_peak_megabytes(self) -> float | None:
        return max((run.megabytes for run in self.runs if run.megabytes), default=None)


@dataclass
class Case:
    """One task on one input. `baseline` is a second entail binary, and is not one of `peers`."""

    task: str
    name: str
    entail: Program
    baseline: Program | None
    peers: list[Program]

    def get_programs(self) -> list[Program]:
        return [self.entail, *([self.baseline] if self.baseline else []), *self.peers]


def measure_command(
    command: Command, timeout: float, exit_codes: Container[int] = (0,)
) -> Run | None:
    """Measures time and peak memory. Returns None if `command` exceeds `timeout` seconds.

    GNU time reports the memory, because the peak of a direct child includes that of this process.
    """
    with tempfile.NamedTemporaryFile("r") as memory_file:
        wrapper = ["time", "-q", "-o", memory_file.name, "-f", "%M", "timeout", str(timeout)]
        run = time_command([*wrapper, *command], exit_codes)
        if run is not None:
            run.megabytes = int(memory_file.read()) / 1024
        return run


def time_command(command: Command, exit_codes: Container[int] = (0,)) -> Run | None:
    """Returns None on TIMEOUT_EXIT_CODE. Raises on any other code that is not in `exit_codes`."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        exit_code = subprocess.call(command, stdout=output, stderr=log)
        seconds = time.perf_counter() - start
        if exit_code == TIMEOUT_EXIT_CODE:
            return None
        if exit_code not in exit_codes:
            log.seek(0)
            sys.stderr.write(log.read())
            raise subprocess.CalledProcessError(exit_code, command)
        output.seek(0)
        return Run(output.read(), seconds)


def make_program(name: str, command: Command, parse_result: Callable[[str], str]) -> Program:
    """`parse_result` converts the standard output of `command` to the result that is compared."""

    def run_once(timeout: float) -> Run | None:
        wrapped = measure_command(command, timeout)
        if wrapped is None:
            return None
        # The wrappers add milliseconds, so a run of under 1 s is timed again without them.
        timed = time_command(command) if (wrapped.seconds or 0) < 1 else wrapped
        return timed and Run(parse_result(timed.result), timed.seconds, wrapped.megabytes)

    return Program(name, run_once)


def run_case(case: Case, run_count: int, timeout: float) -> Case:
    """Interleaves the runs, so that a change in machine load affects all programs equally.

    A peer is skipped once another run would take its total time over `timeout` seconds.
    """
    for _ in range(run_count):
        for program in case.get_programs():
            is_peer = program in case.peers
            expected_total = (program.get_median_seconds() or 0) * (len(program.runs) + 1)
            if is_peer and (program.timed_out_after or expected_total > timeout):
                continue
            run = program.run_once(timeout)
            if run is None and not is_peer:
                raise TimeoutError(f"{program.name} timed out after {timeout} s on {case.name}")
            if run is None:
                program.timed_out_after = None if program.runs else timeout
                continue
            program.runs.append(run)
            check_result(case, program.name, run.result)
    return case


def check_result(case: Case, program_name: str, actual: str) -> None:
    """Raises ResultMismatchError unless `actual` equals the result of entail's first run."""
    expected = case.entail.runs[0].result
    if actual == expected:
        return
    matches = [left == right for left, right in zip(expected, actual)]
    location = "in length" if all(matches) else f"at position {matches.index(False) + 1}"
    raise ResultMismatchError(
        f"{case.task}, {case.name}: results differ {location}: "
        f"{program_name} returned {actual[:60]}, entail returned {expected[:60]}"
    )
