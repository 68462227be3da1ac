"""Ratios measured side by side in one run. Each module with a `measure()` adds rows to `make bench`."""
