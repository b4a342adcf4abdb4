"""Print the table of docs/performance.md: python -m benchmarks [module ...]"""

import sys
from importlib import import_module

MODULES = ("fits", "scaling", "reading", "upload_cache", "sweeps", "browser", "load")

if __name__ == "__main__":
    print("| Benchmark | Measured | Goal |\n|---|---|---|")
    for module in sys.argv[1:] or MODULES:
        for row in import_module(f"benchmarks.{module}").run_benchmark():
            print("|", " | ".join(row), "|", flush=True)
