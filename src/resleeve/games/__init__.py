"""The games that come with Resleeve. Each package holds all that a game adds to its rules."""
