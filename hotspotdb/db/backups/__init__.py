"""Backups: archives of pg_dump that move between the embedded server and any other."""
