"""The schema of the config."""
