"""One row that holds each of our targets: medians and shares over the realisations."""

from echodyn.replication.job import Job


def main(job: Job) -> None:
    table = job.read("beyond/ensemble.csv")
    row: dict[str, float] = {}
    for setting, members in table.groupby("setting", sort=False):
        medians = members.drop(columns=["member", "setting", "keeps_attractor"]).median()
        row |= {f"{setting}_{name}": value for name, value in medians.items()}
        row[f"{setting}_third_share"] = (abs(members.lambda_3 / job.config.published_spectrum[2] - 1) < 0.05).mean()
        row[f"{setting}_kept_share"] = members.keeps_attractor.mean()
        row[f"{setting}_loop_share"] = (members.loop_gap > 3).mean()
    job.save_table([row])
