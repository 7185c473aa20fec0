"""The pages and forms that only Eclipse Phase has."""
