"""The dialogs that import, update and export a GCS sheet."""
