"""The server: storage, the services that guard it, the JSON API, live streams and the pages."""
