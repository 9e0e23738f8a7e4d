"""The private PostgreSQL server that hotspotdb installs and runs for its user."""
