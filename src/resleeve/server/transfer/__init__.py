"""A whole campaign as one zip file, which any server of this or a later release can take in."""
