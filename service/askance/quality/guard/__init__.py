"""Checks, evidence, diagnosis and repair. Pure: no SQL, no HTTP and no model.

`habits` guesses how an annotator behaves, and `checks` uses the guess to decide when to look.
Only `evidence` raises the alarm, and its guarantee holds however wrong the guess is.
"""
