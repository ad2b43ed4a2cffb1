"""Logging the splits, fits and scores of running code, without changing any of them."""
