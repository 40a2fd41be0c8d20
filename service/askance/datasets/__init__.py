"""Uploading, extending, loading and deleting datasets."""
