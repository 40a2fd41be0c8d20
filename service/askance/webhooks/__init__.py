"""Webhooks as the service stores them."""
