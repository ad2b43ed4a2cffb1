"""Telling which rows a table holds, and which fitted steps have shaped it, from its values alone."""
