"""The dialogs that add foes, and that prepare encounters."""
