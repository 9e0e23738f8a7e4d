"""One function per job: read, compute and write in one transaction. This is the Python API."""
