"""The socket: a second door to the session routes."""
