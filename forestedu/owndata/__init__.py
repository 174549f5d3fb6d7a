"""A student's own table."""
