"""Live tables. The service keeps nothing of them: any replica can answer any request."""
