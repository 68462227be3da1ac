"""The built files of the page, in `static/`. Nothing here is public."""
