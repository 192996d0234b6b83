"""Each rule's time and memory in finished runs, such as those of the small, the default and the large config."""

import argparse
from pathlib import Path

import pandas as pd


def measured(folder: Path) -> pd.DataFrame:
    """For each rule, the seconds (for each realisation, if it is an ensemble) and the peak MB."""
    jobs = []
    for path in (folder / "logs").rglob("*.tsv"):
        job, batched = pd.read_csv(path, sep="\t").iloc[0], path.parent != folder / "logs"
        first, last = map(int, path.stem.split("-")) if batched else (0, 0)
        jobs.append([path.parent.name if batched else path.stem, job.s, last - first + 1, job.max_rss])
    rules = pd.DataFrame(jobs, columns=["rule", "s", "members", "MB"]).groupby("rule")
    return pd.DataFrame({"s": rules.s.sum() / rules.members.sum(), "MB": rules.MB.max()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    folders = parser.parse_args().folders
    if empty := [str(folder) for folder in folders if not any(folder.glob("logs/*.tsv"))]:
        parser.error(f"no run has finished in {', '.join(empty)}")
    table = pd.concat({str(folder): measured(folder) for folder in folders}, axis=1)
    print(table.sort_values((str(folders[-1]), "s"), ascending=False).round(1).to_string())


if __name__ == "__main__":
    main()
