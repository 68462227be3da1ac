"""Users' text as part of a key."""

from hashlib import sha256

DIGEST_LENGTH = 24


def digest(text: str) -> str:
    """Stands for any text in an ordered key, with a fixed length and no character that means something."""
    return sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]
