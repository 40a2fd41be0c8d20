"""Labelling a whole table to a stated error: the forecast, the audit and its bound."""
