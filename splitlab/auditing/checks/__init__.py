"""One family of checks per module. Each takes an `AuditState` and returns results, or raises `NotRun`."""
