"""Reads a page's links and forms as a browser does."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class Form:
    address: str
    fields: dict = field(default_factory=dict)  # a list of values for each name
    choices: dict = field(default_factory=dict)  # what each list or group of boxes offers
    buttons: list = field(default_factory=list)  # each one's address and its own field

    def press(self, name=None, **typed):
        """Returns the address and the fields that a button sends: the first, unless named."""
        address, own = next(
            (address, own)
            for address, own in self.buttons
            if name is None or name in own or name in own.values() or address.endswith(name)
        )
        return address, self.fields | own | typed


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.address = response.wsgi_request.get_full_path()
        self.text, self.links, self.forms = response.text, [], []
        self._form = self._open = None
        self._by_id = {}
        self.feed(response.text)

    @property
    def form(self):
        """The first of the admin's own, which is not the header's."""
        return next(form for form in self.forms if "/logout/" not in form.address)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "a" and attrs.get("href"):
            self.links.append(urljoin(self.address, attrs["href"]))
        elif tag == "form":
            self._form = Form(urljoin(self.address, attrs.get("action") or ""))
            self._by_id[attrs.get("id", "")] = self._form
            if attrs.get("method", "").lower() == "post" and "/i18n/" not in self._form.address:
                self.forms.append(self._form)
        elif form := self._by_id.get(attrs.get("form"), self._form):
            self._read_control(form, tag, attrs)

    def _read_control(self, form, tag, attrs):
        name, value = attrs.get("name"), attrs.get("value") or ""
        if attrs.get("type", "submit" if tag == "button" else "") == "submit":
            address = urljoin(self.address, attrs.get("formaction") or form.address)
            form.buttons.append((address, {name: value} if name else {}))
        elif tag in ("select", "textarea"):
            self._open = tag, name
            form.fields[name] = []
        elif tag == "option":
            name = self._open[1]
            form.choices.setdefault(name, []).append(value)
            if "selected" in attrs or not form.fields[name]:
                form.fields[name] = [value]
        elif attrs.get("type") in ("checkbox", "radio") and name:
            form.choices.setdefault(name, []).append(value or "on")
            if "checked" in attrs:
                form.fields.setdefault(name, []).append(value or "on")
        elif tag == "input" and name:
            form.fields.setdefault(name, []).append(value)

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self._form.fields[self._open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None
        elif tag == "form":
            self._form = None
