"""Coordinates and geometries: finding, converting and checking them."""
