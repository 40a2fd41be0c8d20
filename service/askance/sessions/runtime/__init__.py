"""Keeping sessions in memory, in step with the store and with their learners."""
