"""A boundary matrix as a picture and as CSV."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap

from echodyn.arrays import Array
from echodyn.replication import results
from echodyn.replication.figures import save
from echodyn.replication.job import Job
from echodyn.style import panels


def save_matrix(
    job: Job, matrix: Array, rows: Sequence[str], columns: Sequence[str], caption: str, marked: int = 0
) -> None:
    """The last `marked` columns are shaded apart, and carry a dagger."""
    is_marked = np.arange(len(columns)) >= len(columns) - marked
    names = [f"({name})" + "†" * int(mark) for name, mark in zip(columns, is_marked, strict=True)]
    table = pd.DataFrame(matrix, index=pd.Index([f"({name})" for name in rows], name="simplex"), columns=names)
    results.write_table(job.output(".csv"), table.reset_index())

    figure, (ax,) = panels(size=(0.7 + 0.52 * len(columns), 0.7 + 0.27 * len(rows)))
    shades = ListedColormap(["white", "#BBDAEC", "#FDF6E6", "#F5D28A"])
    ax.pcolormesh(matrix + 2 * is_marked, cmap=shades, vmin=0, vmax=3, edgecolors="0.85", lw=0.5)
    for (row, column), entry in np.ndenumerate(matrix):
        ax.text(column + 0.5, row + 0.5, entry, ha="center", va="center", color="black" if entry else "0.55")
    ax.set_xticks(np.arange(len(columns)) + 0.5, names)
    ax.set_yticks(np.arange(len(rows)) + 0.5, table.index)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.set(
        frame_on=False,
        yinverted=True,
        xlabel="† in the Rips complex, but not in the thesis's table" if marked else "",
    )
    save(job, figure, caption)
