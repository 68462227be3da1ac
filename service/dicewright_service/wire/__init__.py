"""How documents cross the wire: JSON in and out, problems, and the declaration of a route."""
