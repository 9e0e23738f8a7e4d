"""The scripts that an analyst would write without hotspotdb. Each runs as its own process."""
