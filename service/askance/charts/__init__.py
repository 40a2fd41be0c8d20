"""Figures from plain data. Importing this package imports matplotlib, so defer the import."""

from askance.charts.curve import curve_svg

__all__ = ["curve_svg"]
