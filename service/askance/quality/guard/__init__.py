"""Checks, evidence, diagnosis and repair. Pure: no SQL and no HTTP.

`habits` and `belief` guess how an annotator behaves, and `pacing` uses the guess to decide when to
look. `references` and `bars` say what an answer is compared with, and how often it must match.
Only `evidence` raises the alarm, and its guarantee holds however wrong the guess is.
"""
