"""The base classes of what a game adds to the pages: `GamePages`, its builder and its homebrew forms."""
