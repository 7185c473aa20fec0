"""Forms made from models: what to ask for, and how to read the answers back into plain data."""

from resleeve.server.pages.forms.describe import Surroundings, controls_for
from resleeve.server.pages.forms.form import Form

__all__ = ["Form", "Surroundings", "controls_for"]
