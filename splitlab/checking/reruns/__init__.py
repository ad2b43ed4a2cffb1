"""Running the code again with other labels: the blind rerun, the shuffled control, and what a leak costs."""
