# The user's own series, listed in the config: one rule each, named series_<name>.

SERIES_PAGES = []
for name, options in config["series"].items():
    if not Path(options["file"]).is_file():
        stop(f"The config is not valid:\n  series.{name}.file: there is no file {Path(options['file']).absolute()}")
    outputs = expand(
        f"results/series/{name}/{{file}}", file=["index.html", "summary.json", "forecast.csv", "model.npz"]
    )
    # The data count by content, since a copy can bring an old date with it.
    data = [Path(options["file"]).absolute(), LIBRARY / "echodyn/page.css"]
    declare(
        f"series_{name}",
        "series/analyse",
        [],
        outputs,
        ["seed"],
        {"name": name, "options": options},
        files=data,
        memory=2000,
        minutes=30,
    )
    SERIES_PAGES += outputs
