"""Runs the unit test programs named on the command line and the end-to-end modules, on all cores."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

E2E = Path(__file__).resolve().parent / "e2e"


def count(pattern, text):
    return sum(int(number) for number in re.findall(pattern, text))


def run(command):
    """Returns the output and the counts of passed, failed and skipped tests."""
    done = subprocess.run(command, cwd=E2E, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    ran = count(r"Ran (\d+) test", done.stdout) + count(r"(\d+) test\(s\) run", done.stdout)
    skipped = count(r"skipped=(\d+)", done.stdout)
    failed = count(r"[( ](?:failures|errors)=(\d+)", done.stdout)
    failed += count(r"FAILED  \] (?:\w+: )?(\d+) test\(s\)", done.stdout)  # a later cmocka names the group
    if done.returncode != 0 or ran == 0:
        failed = max(failed, 1)
    return done.stdout, max(ran - failed - skipped, 0), failed, skipped


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="")
    parser.add_argument("--runner", default="unittest", help="the module that runs each end-to-end module")
    parser.add_argument("programs", nargs="*", type=Path)
    options = parser.parse_args()
    commands = {f"e2e/{module.stem}": [sys.executable, "-B", "-m", options.runner, module.stem]
                for module in sorted(E2E.glob(f"test_*{options.only}*.py".replace("**", "*")))}
    commands.update({f"unit/{program.stem}": [program.resolve()] for program in options.programs})
    totals = [0, 0, 0]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, (output, *counts) in zip(commands, pool.map(run, commands.values())):
            print(f"{output}\nFAIL {name}" if counts[1] else f"ok   {name} ({counts[0]})", flush=True)
            totals = [total + more for total, more in zip(totals, counts)]
    print("{} passed, {} failed, {} skipped".format(*totals))
    return 0 if totals[0] and not totals[1] else 1


if __name__ == "__main__":
    sys.exit(main())
