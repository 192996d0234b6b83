rule thesis:
    input:
        figure_files("fig", "table"),
