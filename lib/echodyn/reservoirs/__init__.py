"""Reservoir maps: their weights, the compiled update and the echo state network."""
