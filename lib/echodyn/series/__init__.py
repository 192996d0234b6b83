"""The analysis of a measured time series: reading, modelling, checks and the page."""
