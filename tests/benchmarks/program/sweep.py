"""The CPU time of a million shots of `sweep`. It passes its options on to that command."""

import sys

from harness import publish, run_measured

SWEEP = """sweep iowa_ap iowa --ranges-m 4000,8000,12000,16000,20000 --angles-deg 0,30,60,90
    --shots 50000 --csv"""


def main():
    print("sweep: a million shots", flush=True)
    options = [option for option in sys.argv[1:] if option != "--json"]
    cpu_s, peak_mb, _ = run_measured([*SWEEP.split(), *options])
    publish("sweep", {"cpu_s": cpu_s, "peak_mb": peak_mb})


if __name__ == "__main__":
    main()
