"""The pages: server-rendered HTML on top of the same services as the API."""
