"""Running the server: its socket, its processes, and backing up and restoring its database."""
