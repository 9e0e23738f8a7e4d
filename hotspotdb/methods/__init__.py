"""Numerical methods: arrays in, frozen dataclasses out. No database and no files."""
