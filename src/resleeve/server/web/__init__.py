"""What the pages and the API share: reading a request, the server's addresses and the static files."""
