"""Reads runs in one snapshot, and hands them to `hotspotdb.report`. Start with `write.write_report`."""
