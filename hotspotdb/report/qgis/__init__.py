"""QGIS styles and projects, written as XML without QGIS."""
