"""A browser with no JavaScript: it follows a page's own links and posts its own forms."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode

from django.http import QueryDict
from django.test import Client

from games.views.private_sheet import PUBLIC_FIELDS


def sheet_address(client, path, query):
    """A private sheet has one only once it has been posted for, as its button would."""
    if PUBLIC_FIELDS.issuperset(QueryDict(query)):
        return f"{path}?{query}" if query else path
    token = client.cookies["csrftoken"].value if "csrftoken" in client.cookies else ""
    return client.post(path, {"look": query, "csrfmiddlewaretoken": token}).url


@dataclass
class Form:
    method: str
    action: str
    inputs: list = field(default_factory=list)


@dataclass
class Control:
    attributes: dict
    form: Form | None
    text: str = ""

    @property
    def name(self):
        return self.attributes.get("aria-label") or " ".join(self.text.split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.controls, self.words = [], []
        self._form = self._control = None
        self._is_after_place = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "form":
            self._form = Form(attributes.get("method", "get"), attributes.get("action", ""))
        elif (tag == "input" and self._form) or (tag == "select" and self._form):
            self._form.inputs.append(attributes)
        elif tag == "option" and self._form and "selected" in attributes:
            self._form.inputs[-1]["value"] = attributes["value"]
        elif tag in ("a", "button") and "disabled" not in attributes:
            self._control = Control(attributes, self._form)
            self.controls.append(self._control)

    def handle_endtag(self, tag):
        self._is_after_place = self._control and "place-link" in self._control.attributes.values()
        if tag == "form":
            self._form = None
        elif tag in ("a", "button"):
            self._control = None

    def handle_data(self, data):
        words = data.split()
        # Punctuation after a link in a sentence belongs to the link's last word.
        if self._is_after_place and not data[0].isspace():
            self.words[-1] += words.pop(0)
        self._is_after_place = False
        self.words += words
        if self._control:
            self._control.text += data


class Plain:
    def __init__(self, game, seat=0, person=None):
        self.client = Client(enforce_csrf_checks=True)
        self.client.force_login(person or game.people[seat])
        self.path = game.url
        self.open()

    def open(self, query=""):
        self.url = sheet_address(self.client, self.path, query)
        return self.reload()

    def reload(self):
        return self._show(self.client.get(self.url))

    def press(self, name, **typed):
        """Follow the link, or press the button, whose name starts so."""
        found = [control for control in self.page.controls if control.name.startswith(name)]
        assert found, f"No “{name}” among {self.names}"
        control = found[-1]
        if href := control.attributes.get("href"):
            return self.open(href.removeprefix("?"))
        if control.attributes.get("form") == "look":
            return self.post({"look": control.attributes["value"]})
        fields = {}
        for one in control.form.inputs:
            if "name" in one and (one.get("type") not in ("checkbox", "radio") or "checked" in one):
                fields.setdefault(one["name"], []).append(one.get("value", ""))
        if "name" in control.attributes:
            fields[control.attributes["name"]] = control.attributes["value"]
        typed = {key.replace("bid_", "bid-"): value for key, value in typed.items()}
        assert set(typed) <= {one.get("name") for one in control.form.inputs}
        if control.form.method == "get":
            return self.open(urlencode(fields | typed, doseq=True))
        return self.post(fields | typed, control.form.action)

    def post(self, fields, action=""):
        fields = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"].value} | fields
        self.posted = fields
        response = self.client.post(action or self.url, fields)
        if response.status_code == 302:
            self.url = response.url
            response = self.client.get(self.url)
        else:
            assert response.status_code >= 400, "A post that works is followed by a redirect."
        return self._show(response)

    @property
    def names(self):
        return [control.name for control in self.page.controls if control.form]

    @property
    def text(self):
        return " ".join(self.page.words)

    def _show(self, response):
        self.status, self.html = response.status_code, response.content.decode()
        self.page = Page(self.html)
        return self
