"""Talking to Redis: one server, a primary that Sentinels watch, or a cluster."""
