"""Someone who uses the pages without a real browser: they press what the HTML offers, and nothing else."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from bs4 import BeautifulSoup

_KEYS = count()


def soup(text):
    return BeautifulSoup(text, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def buttons(element):
    return element.select("[data-open], [data-post]")


def address(button):
    return button.get("data-open") or button["data-post"]


def button(element, label):
    """The first whose words begin so."""
    return next(one for one in buttons(element) if (words(one) or one["aria-label"]).startswith(label))


def fields(form):
    """What a browser would send for the form as it stands."""
    sent = {}
    for field in form.select("[name]"):
        if field.name == "select":
            value = (field.select_one("option[selected]") or field.select_one("option"))["value"]
        elif field.name == "textarea":
            value = field.get_text().removeprefix("\n")
        elif field.get("type") not in ("checkbox", "radio"):
            value = field.get("value", "")
        elif field.has_attr("checked"):
            value = field.get("value", "on")
        else:
            continue
        sent.setdefault(field["name"], []).append(value)
    return sent


@dataclass
class Reply:
    status: int
    source: str
    request: tuple
    """To send it again."""

    @cached_property
    def html(self):
        return soup(self.source)

    @property
    def text(self):
        return words(soup(self.source.replace("template", "div")))

    @property
    def form(self):
        return self.html.select_one("form[hx-post]")

    @property
    def reason(self):
        """Why it did not work, as the person is told."""
        return " ".join(words(one) for one in self.html.select("[role=alert], [data-error]"))


class Visitor:
    """`page` stays as it was loaded, like that of a phone whose stream is down."""

    def __init__(self, client, watch=None):
        self.client, self.path, self.page = client, "", None
        self.watch = watch or (lambda visitor, reply: None)

    def send(self, method, url, data=None):
        headers = {"HX-Request": "true", "HX-Current-URL": self.path}
        response = self.client.request(method, url, data=data, headers=headers)
        reply = Reply(response.status_code, response.text, (method, url, data))
        self.watch(self, reply)
        return reply

    def open(self, path):
        self.path = path
        self.page = self.send("GET", path).html
        return self.page

    def waiting(self):
        return self.page.select("#sheet-waiting .pending")

    def press(self, button):
        if button.has_attr("data-open"):
            return self.send("GET", button["data-open"])
        return self.send("POST", button["data-post"], {"key": f"tap-{next(_KEYS)}"})

    def form_of(self, button):
        """A button that plays at one tap has its form behind its neighbour."""
        return self.press(button.find_next_sibling(class_="options") or button)

    def submit(self, dialog, **answers):
        """Only inputs that the form has can be filled in."""
        form = dialog.form
        assert answers.keys() <= {field["name"] for field in form.select("[name]")}, dialog.text
        return self.send("POST", form["hx-post"], fields(form) | answers)

    def do(self, button, **answers):
        return self.submit(self.form_of(button), **answers)
