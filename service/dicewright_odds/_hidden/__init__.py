"""Advice and reviews for games that hide things, from what one seat sees."""
