"""The section of a `hotspots` run."""
