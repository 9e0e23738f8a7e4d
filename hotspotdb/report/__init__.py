"""Figures, the HTML report and QGIS styles."""
