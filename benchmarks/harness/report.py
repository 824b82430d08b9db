"""Formats benchmark results as Markdown tables and as a plot."""

import os
import platform
import statistics
import subprocess
from pathlib import Path

from harness.measure import Case, Program


def find_fastest_peer(case: Case) -> Program | None:
    timed = [peer for peer in case.peers if peer.get_median_seconds() is not None]
    return min(timed, key=lambda peer: peer.get_median_seconds() or 0, default=None)


def compute_time_ratio(numerator: Program, denominator: Program) -> float:
    return (numerator.get_median_seconds() or 0) / (denominator.get_median_seconds() or 1)


def compute_speedup(case: Case) -> float | None:
    """Returns the time of the fastest peer over that of entail, or None if no peer was timed."""
    peer = find_fastest_peer(case)
    return None if peer is None else compute_time_ratio(peer, case.entail)


def is_lower_bound(case: Case) -> bool:
    """Returns True if every peer timed out, so that the speed-up is only a lower bound."""
    peer = find_fastest_peer(case)
    return peer is not None and not peer.runs


def format_cells(program: Program) -> list[str]:
    seconds, megabytes = program.get_median_seconds(), program.get_peak_megabytes()
    if seconds is None:
        return ["agrees", ""]
    if not program.runs:
        return [f"over {seconds:g}", ""]
    return [f"{seconds:.3g}", f"{megabytes:.0f}"]


def format_ratio(ratio: float) -> str:
    return f"{ratio:.1f}" if ratio < 10 else f"{ratio:.0f}"


def format_row(case: Case) -> str:
    cells = [cell for program in case.get_programs() for cell in format_cells(program)]
    prefix = "over " if is_lower_bound(case) else ""
    cells.append(f"{prefix}{format_ratio(speedup)}" if (speedup := compute_speedup(case)) else "")
    if case.baseline:
        cells.append(f"{compute_time_ratio(case.entail, case.baseline):.2f}")
    return "| " + " | ".join([case.name, *cells]) + " |"


def describe_hardware() -> str:
    processor = platform.machine()
    cpuinfo = Path("/proc/cpuinfo")
    for line in cpuinfo.read_text().splitlines() if cpuinfo.exists() else []:
        if line.startswith("model name"):
            processor = line.split(":", 1)[1].strip()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"


def format_means(cases: list[Case]) -> list[str]:
    speedups = [value for case in cases if (value := compute_speedup(case))]
    finished = [case for case in cases if not is_lower_bound(case)]
    exact = [value for case in finished if (value := compute_speedup(case))]
    relative = [compute_time_ratio(case.entail, case.baseline) for case in cases if case.baseline]
    lines = []
    if exact:
        mean = statistics.geometric_mean(exact)
        lines.append(f"Geometric mean of the {len(exact)} cases that a peer finished: {mean:.1f}.")
    if len(speedups) > len(exact):
        lines.append(f"Of all {len(speedups)}: over {statistics.geometric_mean(speedups):.1f}.")
    if relative:
        mean = statistics.geometric_mean(relative)
        lines.append(f"Geometric mean of entail / baseline: {mean:.2f} (below 1 is faster).")
    return lines


def format_markdown(results: list[Case]) -> str:
    lines = [f"Medians on {describe_hardware()}. The ratio is to the fastest peer."]
    for task in dict.fromkeys(case.task for case in results):
        cases = [case for case in results if case.task == task]
        programs = cases[0].get_programs()
        headers = [header for program in programs for header in (f"{program.name}, s", "MB")]
        headers += ["Ratio", "entail / baseline"] if cases[0].baseline else ["Ratio"]
        lines += ["", f"### {task}", "", "| " + " | ".join(["Input", *headers]) + " |"]
        lines += ["|---|" + "--:|" * len(headers), *map(format_row, cases)]
        if means := format_means(cases):
            lines += ["", *means]
    return "\n".join(lines) + "\n"


def write_plot(results: list[Case], path: Path) -> None:
    tasks = list(dict.fromkeys(case.task for case in results))
    cases = [case for case in results if compute_speedup(case)]
    if not cases:
        return
    points = "\n".join(
        f"{index} {compute_speedup(case)} {tasks.index(case.task)}"
        for index, case in enumerate(cases)
    )
    bars = ", ".join(
        f"$ratios using 2:($3 == {index} ? $1 : NaN):(1):2:($1 - 0.35):($1 + 0.35)"
        f' with boxxyerror title "{task}"'
        for index, task in enumerate(tasks)
    )
    labels = ", ".join(f'"{case.name}" {index}' for index, case in enumerate(cases))
    script = f"""
set terminal svg size 720, {120 + 16 * len(cases)} noenhanced background "white"
set logscale x
set xrange [1:*]
set yrange [{len(cases)}:-1]
set xlabel "times as fast as the fastest peer"
set grid xtics
set key below
set ytics scale 0 ({labels})
set style fill solid 0.8 noborder
$ratios << END
{points}
END
plot {bars}
"""
    path.write_bytes(subprocess.check_output(["gnuplot"], input=script.encode()))
