"""The browser's words: options by their labels, and everything in the teacher's language."""

from dataclasses import is_dataclass
from typing import Any

from paperrace.errors import PaperraceError
from paperrace.language import entry, tables
from paperrace.messages import Message, Way, Wording, typed
from paperrace.option_kinds import Flag, Length
from paperrace.options import OPTIONS


class ScreenWording(Wording):
    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.words = tables(lang, "screen")

    def label_and_help(self, name: str) -> tuple[str, str]:
        """Return an option's words. The English ones are in the table of options."""
        if name in self.words["option"]:
            label, hint = self.words["option"][name]
            return label, hint
        if name in OPTIONS:
            return OPTIONS[name].label, OPTIONS[name].help
        return name, ""

    def option(self, name: str) -> str:
        label, _ = self.label_and_help(name)
        if name == "save_track":  # It is a button.
            label = self.words["sheet"]["track_file"]
        return self.text("join.quoted", {"text": label})

    def command(self, name: str) -> str:
        tab = self.words["screens"]["sheet" if name == "make" else name]
        return self.text("join.quoted", {"text": tab})

    def choice(self, name: str, value: object) -> str:
        """Return the words for one value of an option."""
        kind = OPTIONS[name].kind
        if value is None:
            return str(self.words["app"]["usual"])
        if name in ("lang", "also_lang"):
            return str(entry(str(value), "screen", "app.language_name"))
        if name == "kind":
            return str(entry(self.lang, "words", f"exercises.name_{str(value).replace('-', '_')}"))
        if isinstance(kind, Flag):
            value = "on" if value else "off"
        plain = f"{typed(value)} mm" if isinstance(kind, Length) else typed(value)
        return str(self.words["choice"].get(typed(value), plain))

    def way(self, way: Way) -> str:
        settings = []
        for name, value in way.items():
            label, _ = self.label_and_help(name)
            setting = {"label": label, "value": self.choice(name, value)}
            settings.append(self.text("join.setting", setting))
        return ", ".join(settings)

    def worded(self, value: object) -> Any:
        """Return a report as plain values, with each message in this language."""
        if is_dataclass(value):
            value = vars(value)
        if isinstance(value, dict):
            return {key: self.worded(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.worded(part) for part in value]
        return self.word(value)

    def failure(self, error: PaperraceError) -> dict[str, Any]:
        """Return a failure as JSON. `cause` leaves out the ways, which the page has as buttons."""
        message = cause = error.args[0]
        values = message.values if isinstance(message, Message) else {}
        ways = error.ways
        if isinstance(message, Message) and "value" in values and error.option in OPTIONS:
            ways = [{error.option: None}]  # A wrong value can always be left out.
        if error.ways:
            cause = Message(message.key, **values | {"way_out": ""})
        return {
            "error": self.word(message),
            "option": error.option,
            "cause": self.word(cause),
            "ways": [{"label": self.way(way), "values": way} for way in ways],
            "columns": values["columns"] if error.option == "name_column" else None,
        }
