"""Live streams. A stream holds no thread and no database connection."""
