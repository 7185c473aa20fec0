"""A campaign's pages: the party and the GM screen, the people and the settings."""
