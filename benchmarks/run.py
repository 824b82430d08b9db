#!/usr/bin/env python3
"""Times entail and its peers on the same inputs, and fails if their results differ."""

import argparse
import itertools
import shutil
import sys
import tempfile
from pathlib import Path

from harness import inputs, report
from harness.cases import CaseBuilder
from harness.measure import ResultMismatchError, run_case
from harness.mining import MiningCaseBuilder
from harness.sat4j import Sat4j

ROOT = Path(__file__).resolve().parent.parent


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_argument = parser.add_argument
    add_argument("directories", nargs="*", type=Path, help="inputs (default: generated ones)")
    add_argument("--entail", type=Path, default=ROOT / "build/entail", help="binary under test")
    add_argument("--baseline", type=Path, help="second entail binary, such as an earlier release")
    add_argument("--small", action="store_true", help="generate small inputs, to check results")
    add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="a program that takes a .cxt file as {} and prints the size of its canonical base",
    )
    add_argument("--fpgrowth", type=Path, help="Borgelt's fpgrowth, the peer of mine --all")
    add_argument("--rscript", type=Path, help="an Rscript that has arules, the peer of mine")
    add_argument("--no-sat4j", action="store_true", help="do not compare with Sat4j")
    add_argument("--jar", type=Path, default=Path("/usr/share/java/org.sat4j.core.jar"))
    add_argument("--fresh", action="store_true", help="also run Sat4j with a new solver per rule")
    add_argument("--saved", type=Path, help="read Sat4j's results from this directory")
    add_argument("--save", type=Path, help="write Sat4j's results to this directory")
    add_argument("--runs", type=int, default=5, help="runs per program and case")
    add_argument("--timeout", type=float, default=120, help="seconds per program and case")
    add_argument("--report", type=Path, help="output directory for report.md and ratios.svg")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    required = ["time", "timeout"] + ([] if options.saved or options.no_sat4j else ["javac"])
    required += ["gnuplot"] if options.report else []
    if missing := [program for program in required if shutil.which(program) is None]:
        sys.exit(f"programs not found: {', '.join(missing)}; see docs/internals/performance.md")
    peers = dict(peer.split("=", 1) for peer in options.peer)
    with tempfile.TemporaryDirectory() as temporary_name:
        work_directory = Path(temporary_name)
        directories = options.directories or [
            inputs.generate_inputs(work_directory / "inputs", small=options.small)
        ]
        sat4j = None
        if not options.no_sat4j:
            sat4j = Sat4j(
                options.jar,
                work_directory,
                options.saved,
                options.save,
                include_fresh=options.fresh,
            )
        builder = CaseBuilder(options.entail, options.baseline, work_directory, peers, sat4j)
        mining = MiningCaseBuilder(
            options.entail, work_directory, options.fpgrowth, options.rscript
        )
        cases = itertools.chain(
            builder.generate_cases(directories), mining.generate_cases(directories)
        )
        results = []
        try:
            for case in cases:
                results.append(run_case(case, options.runs, options.timeout))
                print(report.format_row(case), file=sys.stderr)
        except ResultMismatchError as error:
            sys.exit(str(error))
    if not results:
        sys.exit(
            f"no .cxt, .cnf, .dimacs or EXPECTED.tsv file in {', '.join(map(str, directories))}"
        )
    text = report.format_markdown(results)
    print(text)
    if options.report:
        options.report.mkdir(parents=True, exist_ok=True)
        (options.report / "report.md").write_text(text)
        report.write_plot(results, options.report / "ratios.svg")
    return 0


if __name__ == "__main__":
    sys.exit(main())
