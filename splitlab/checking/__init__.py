"""Checks on a student's code. `checker.py` puts them in order.

execution/ runs a script or notebook. instrumentation/ logs its calls, with lineage/ to tell which rows each
was given. rules/ turns the log into findings, reruns/ tests the code on scrambled labels, data_audit.py tests
its table, and report/ shows the result.
"""
