"""A campaign's catalogue: searching it, its homebrew, and the server's libraries."""
