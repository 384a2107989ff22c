"""Run the benchmarks: `python -m tests.benchmarks [NAME...]`. They take some minutes, and 3 GB of disk."""

import compileall
import sys
from pathlib import Path

from tests.benchmarks import daemon_speed, features, growth, pages, presets, waiting

BENCHMARKS = {
    "requests": daemon_speed.requests,
    "presets": presets.against_the_default,
    "slow-disk": daemon_speed.slow_disk,
    "viewers": daemon_speed.viewers,
    "footprint": daemon_speed.footprint,
    "waiting": waiting.other_tables,
    "history": growth.long_history,
    "sizes": growth.sizes,
    "features": features.through_the_socket,
    "commands": growth.commands,
    "odds": growth.odds,
    "pages": pages.opening,
    "phone": pages.phone,
    "alert": pages.cast_to_alert,
    "card": pages.click_to_card,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}")
    # An installed Spellbridge is compiled, as its libraries are.
    for package in ("bridge", "rules"):
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n{name}")
        for measure, figure in BENCHMARKS[name]():
            print(f"  {measure:<52} {figure}", flush=True)
