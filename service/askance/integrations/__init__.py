"""Bridges to annotation tools, and the sending of webhooks."""
