"""A session's events, and the pure fold that turns them into labels, leases and counts."""
