"""Studies as the service stores them."""
