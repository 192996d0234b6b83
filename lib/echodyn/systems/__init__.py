"""What drives a reservoir: flows, maps and random processes."""
