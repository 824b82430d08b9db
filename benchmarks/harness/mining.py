"""Builds the cases of `mine` from a file `EXPECTED.tsv`.

Its columns include `file` (baskets, relative to the parent directory), `min_support` (a count) and
`min_confidence` (a percentage).
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness.measure import Case, Program, Run, make_program, measure_command

ARULES_SCRIPT = Path(__file__).resolve().parent.parent / "arules_baseline.R"
NON_REDUNDANT_OPTIONS = ["--top", "0", "--max-length", "0", "--significance", "none"]


@dataclass
class MiningInput:
    path: Path
    separator: str
    min_support: str
    min_percent: str


@dataclass
class MiningCaseBuilder:
    """Cases share a file in `work_directory`, so each must be run before the next is built."""

    entail: Path
    work_directory: Path
    fpgrowth: Path | None
    rscript: Path | None

    def generate_cases(self, directories: list[Path]) -> Iterator[Case]:
        for table in (directory / "EXPECTED.tsv" for directory in directories):
            lines = table.read_text().splitlines() if table.exists() else []
            for row in csv.DictReader(lines, delimiter="\t"):
                if "min_confidence" in row:
                    yield from self.build_cases(table.resolve().parent.parent / row["file"], row)

    def build_cases(self, source: Path, row: dict[str, str]) -> Iterator[Case]:
        """All programs read one copy of `source`, without the FIMI terminator `0`."""
        text = source.read_text()
        path = self.work_directory / source.name
        path.write_text(re.sub(r" +0 *$", "", text, flags=re.MULTILINE))
        baskets = MiningInput(
            path, "," if "," in text else " ", row["min_support"], row["min_confidence"].rstrip("%")
        )
        name = f"{source.stem}, {row['min_support']}, {row['min_confidence']}"
        peers = [make_fpgrowth(self.fpgrowth, baskets)] if self.fpgrowth else []
        yield Case("All association rules", name, self.make_entail(baskets, ["--all"]), None, peers)
        peers = [make_arules(self.rscript, baskets)] if self.rscript else []
        entail = self.make_entail(baskets, NON_REDUNDANT_OPTIONS)
        yield Case("Non-redundant association rules", name, entail, None, peers)

    def make_entail(self, baskets: MiningInput, options: list[str]) -> Program:
        command: list[str | Path] = [self.entail, "mine", baskets.path, "-q", *options]
        command += ["--min-support", baskets.min_support]
        command += ["--min-confidence", f"{baskets.min_percent}%"]
        return make_program("entail", command, lambda output: str(output.count(" -> ")))


def make_fpgrowth(executable: Path, baskets: MiningInput) -> Program:
    """`-o` applies the minimum support to both sides, and `-m2` omits empty premises."""
    command: list[str | Path] = [executable, "-tr", "-o", "-m2", f"-s-{baskets.min_support}"]
    command += [f"-c{baskets.min_percent}", f"-f{baskets.separator}", baskets.path, "-"]
    return make_program("fpgrowth", command, lambda output: str(output.count(" <- ")))


def make_arules(rscript: Path, baskets: MiningInput) -> Program:
    command: list[str | Path] = [
        rscript,
        ARULES_SCRIPT,
        baskets.path,
        baskets.separator,
        baskets.min_support,
    ]
    command.append(str(float(baskets.min_percent) / 100))

    def run_once(timeout: float) -> Run | None:
        run = measure_command(command, timeout)
        if run is None:
            return None
        count, seconds = run.result.split()
        return Run(count, float(seconds), run.megabytes)

    return Program("arules", run_once)
