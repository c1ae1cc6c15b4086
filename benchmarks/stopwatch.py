"""Run a command, and write its seconds and peak megabytes to a file.

A child starts with its parent's peak memory as its own, so this small process stands in between.
"""

import os
import sys
import time

if __name__ == "__main__":
    _, report, *command = sys.argv
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    with open(report, "w") as file:  # noqa: PTH123
        print(time.perf_counter() - started, usage.ru_maxrss / 1024, file=file)
    sys.exit(status != 0)
