"""What the workflow needs around the numerics: seeds, result files, claims, figures, provenance."""
