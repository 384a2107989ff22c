"""Copies of the journal: backups, restoring one, and moving one table. Each such file is itself a journal."""
