"""Forms made from models: what to ask for, and how to read the answers back into plain data."""

from resleeve.server.pages.forms.form import Form
from resleeve.server.pages.forms.from_model import Surroundings, controls_for

__all__ = ["Form", "Surroundings", "controls_for"]
