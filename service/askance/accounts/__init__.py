"""Keys, and who is calling."""
