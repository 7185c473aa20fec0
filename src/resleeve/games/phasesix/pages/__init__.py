"""The pages and forms that only Phase Six has."""
