"""Plot the learning curves that `examples/train_ppo.py --curve` writes. It needs matplotlib.

python benchmarks/plot_curves.py docs/pictures/ppo.png "seed 0.csv" "seed 1.csv" "seed 2.csv"
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure


def main(picture: str, *curves: str) -> None:
    figure = Figure(figsize=(6.4, 3.2), layout="tight")
    axes = figure.subplots()
    for curve in map(Path, curves):
        steps, _, finished = np.loadtxt(curve, delimiter=",", skiprows=1, ndmin=2).T
        axes.plot(steps / 1000, 100 * finished, marker=".", label=curve.stem)
    axes.set(xlabel="Steps, in thousands", ylabel="Training episodes finished, %", xlim=0, ylim=(0, 100))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
