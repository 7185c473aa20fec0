"""Forms made from models: what to ask for, and how to read the answers back into plain data."""

from resleeve.server.pages.forms.form import Form
from resleeve.server.pages.forms.from_model import FormContext, controls_for

__all__ = ["Form", "FormContext", "controls_for"]
