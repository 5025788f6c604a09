"""The browser's words: options by their labels, and everything in the teacher's language."""

from typing import Any

from paperrace.errors import PaperraceError
from paperrace.language import LANGUAGES, entry, tables
from paperrace.messages import Message, Way, Wording, typed
from paperrace.option_kinds import Choice, Flag, Length, Several, Whole
from paperrace.options import GENERATING, HOUSE_RULES, OPTIONS, Option


class ScreenWording(Wording):
    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.words = tables(lang, "screen")

    def label_and_help(self, name: str) -> list[str]:
        """The English ones are in the table of options."""
        own = OPTIONS.get(name)
        return list(self.words.get("option", {}).get(name, own[2:4] if own else (name, "")))

    def option(self, name: str) -> str:
        buttons = {"save_track": self.words["sheet"]["track_file"]}
        return self.text("join.quoted", {"text": buttons.get(name, self.label_and_help(name)[0])})

    def command(self, name: str) -> str:
        return self.text(
            "join.quoted", {"text": self.words["screens"]["sheet" if name == "make" else name]}
        )

    def choice(self, name: str, value: object) -> str:
        kind = OPTIONS[name].kind
        if value is None:
            return str(self.words["app"]["usual"])
        if name in ("lang", "also_lang"):
            return str(entry(str(value), "screen", "app.language_name"))
        if isinstance(kind, Flag):
            value = "on" if value else "off"
        return str(
            self.words["choice"].get(typed(value), typed(value) + " mm" * isinstance(kind, Length))
        )

    def way(self, way: Way) -> str:
        settings = (
            {"label": self.label_and_help(n)[0], "value": self.choice(n, v)} for n, v in way.items()
        )
        return ", ".join(self.text("join.setting", setting) for setting in settings)

    def worded(self, value: object) -> Any:
        """A job's report as plain values, with each message in this language."""
        if isinstance(value, dict):
            return {key: self.worded(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self.worded(part) for part in value]
        return (
            self.worded(vars(value)) if hasattr(value, "__dataclass_fields__") else self.word(value)
        )

    def failure(self, error: PaperraceError) -> dict[str, Any]:
        """`cause` leaves out the ways, which the page offers as buttons."""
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

    def form(self) -> dict[str, Any]:
        """All that the page needs to build its fields and say its words."""
        words = {f"{t}.{key}": text for t, own in self.words.items() for key, text in own.items()}
        fields = {name: self._field(name, option) for name, option in OPTIONS.items()}
        languages = {lang: self.choice("lang", lang) for lang in LANGUAGES}
        words["app.pair"] = entry(self.lang, "words", "language.pair")
        page = {
            "backward": entry(self.lang, "words", "language.backward"),
            "lang": self.lang,
            "languages": languages,
            "words": words,
            "fields": fields,
        }
        return page | {"idle": GENERATING, "house": HOUSE_RULES}

    def _field(self, name: str, option: Option) -> dict[str, Any]:
        kind, (label, hint) = option.kind, self.label_and_help(name)
        values = list(kind.values) if isinstance(kind, Choice | Several) else []
        if isinstance(kind, Whole) and kind.high - kind.low < 8:
            values = list(range(kind.low, kind.high + 1))
        return {
            "kind": type(kind).__name__.lower(),
            "label": label,
            "hint": hint,
            "choices": [[str(value), self.choice(name, value)] for value in values],
            "usual": typed(option.usual) if option.usual else "",
            "part": option.part,
            "commands": option.commands.split(),
        }
