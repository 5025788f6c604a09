"""A plain copy of an SVG drawing, which is all that the library is given to read.

It holds only groups, shapes and style rules. So it refers to nothing that could be opened, and its
size is known before the slow work begins.
"""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from paperrace.formats.outlines.lines import MOST_POINTS, check_count
from paperrace.formats.outlines.markup import child_text, printable, tag

NAME = "data-name"  # the attribute that holds a shape's name
ELEMENTS_A_LINE = 4  # with its groups, titles and the like
CHARACTERS_A_POINT = 45  # with all the decimals that a program may write
LONGEST_VALUE = 5_000  # characters in an attribute or a rule; a longer rule holds a font
MOST_RULES = 5_000
_SHAPES = ("path", "polygon", "polyline", "line", "rect", "circle", "ellipse")
_GROUPS = {"svg": "svg", "g": "g", "a": "g", "switch": "g", "use": "use"}  # and their copies' tags
_GEOMETRY = ("d", "points")
_STYLES = (
    *("display", "visibility", "opacity", "color", "vector-effect"),
    *("transform", "transform-origin"),
    *("fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width"),
)
_ATTRIBUTES = (
    *_STYLES,
    *("viewBox", "preserveAspectRatio", "x", "y", "width", "height"),
    *("cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2"),
)
# Where these are left out, the library would take those of the element round it.
_DEFAULTS = {
    "svg": {"x": "0", "y": "0", "width": "100%", "height": "100%"},
    "rect": {"x": "0", "y": "0", "width": "0", "height": "0"},
    "use": {"x": "0", "y": "0"},
    "path": {"d": ""},
}
_NUMBER = re.compile(r"\d+(?:\.\d*)?|\.\d+")
_ENDLESS = re.compile(r"(?<!\d)\d{60}|(?<!\s)\s{500}")
_BARE_POINT = re.compile(r"(?<=\d)\.(?!\d)")  # as in 10.
_EM = re.compile(r"(?<=\d)r?em\b")  # which is a pica in type of the usual size
_SIMPLE_SELECTOR = re.compile(r"[\w.#*-]+")
_FIXED_SIZE = re.compile(r"[\d.]+(px|pt|pc|mm|cm|in)?")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)


def plain_copy(root: Element, source: str) -> Element:
    """Return what a drawing draws, with each `use` holding a copy of what it uses."""
    drawing = _Copier(root, source).copy(root, "svg", steps=0)
    sheet = Element("style")
    sheet.text = _style_rules(root)
    drawing.insert(0, sheet)  # The library applies a rule only to what follows it.
    # A view box alone sets the shape, unless the drawing is stretched to its size.
    is_stretched = root.get("preserveAspectRatio", "").strip() == "none"
    keeps_size = _has_fixed_size(root) and (is_stretched or "viewBox" not in root.attrib)
    drawing.attrib |= {"x": "0", "y": "0"} if keeps_size else _DEFAULTS["svg"]
    return drawing


def has_edges(root: Element) -> bool:
    """Return whether a drawing says where its edges are."""
    return "viewBox" in root.attrib or _has_fixed_size(root)


def _has_fixed_size(root: Element) -> bool:
    return all(_FIXED_SIZE.fullmatch(root.get(side, "")) for side in ("width", "height"))


class _Copier:
    """Copies elements, and refuses as soon as they come to too much."""

    def __init__(self, root: Element, source: str) -> None:
        self.source = source
        self.title = child_text(root, "title")
        self.by_id = {element.get("id"): element for element in root.iter()}
        self.elements = self.numbers = self.closings = self.steps = self.characters = 0

    def copy(self, element: Element, kind: str, steps: int) -> Element:
        """Return a copy with the tag `kind`. `steps` counts those of the transforms round it."""
        copy = Element(kind, _DEFAULTS.get(kind, {}) | _plain_attributes(element))
        steps += copy.get("transform", "").count("(") + copy.get("style", "").count("(")
        self._count(copy, steps, children=len(element))
        if kind in _SHAPES:
            name = child_text(element, "title") or printable(element.get("inkscape:label"))
            copy.set(NAME, name or self.title)
        elif tag(element) == "use":
            self._add_used(element, copy, steps)
        else:
            for child in element:
                self._add(child, copy, steps)
        return copy

    def _add(self, element: Element, parent: Element, steps: int) -> None:
        kind = tag(element)
        if kind == "svg" and "0" in (element.get("width"), element.get("height")):
            return
        if kind == "svg" and "viewBox" not in element.attrib:
            kind = "use"  # It only moves what it holds.
        if kind in _SHAPES or kind in _GROUPS:
            parent.append(self.copy(element, _GROUPS.get(kind, kind), steps))

    def _add_used(self, use: Element, parent: Element, steps: int) -> None:
        link = next((text for key, text in use.items() if key.endswith("href")), "")
        used = self.by_id.get(link[1:]) if link.startswith("#") else None
        if used is None:
            return
        if tag(used) in ("symbol", "svg"):
            view = self.copy(used, "svg" if "viewBox" in used.attrib else "g", steps)
            view.attrib |= {key: text for key, text in parent.items() if key in ("width", "height")}
            parent.append(view)
        else:
            self._add(used, parent, steps)

    def _count(self, copy: Element, steps: int, children: int) -> None:
        geometry = " ".join(copy.get(key, "") for key in _GEOMETRY)
        self.elements += 1
        self.steps += steps  # The library works them all out anew for each element.
        self.characters += len(geometry)
        self.closings += geometry.count("z") + geometry.count("Z")
        check_count(
            self.source,
            points=max(self.steps, self.characters // CHARACTERS_A_POINT),
            lines=max(self.closings, (self.elements + children) // ELEMENTS_A_LINE),
        )
        self.numbers += _NUMBER.subn("", geometry, count=2 * (MOST_POINTS + 1))[1]
        check_count(self.source, points=self.numbers // 2)
        if _ENDLESS.search(geometry):
            raise ValueError("an endless number or space")


def _plain_attributes(element: Element) -> dict[str, str]:
    """Return the attributes of an element that bear on its shape, its place and its paint."""
    attributes = {key: text for key in _ATTRIBUTES if (text := _plain_value(element.get(key, "")))}
    attributes |= {key: element.attrib[key] for key in ("id", "class") if key in element.attrib}
    if style := element.get("style"):
        attributes["style"] = _as_style(_properties(style))
    if any(len(text) > LONGEST_VALUE for text in attributes.values()):
        raise ValueError("an endless attribute")
    for key in _GEOMETRY:
        if text := element.get(key, ""):
            attributes[key] = _BARE_POINT.sub("", text)
    return attributes


def _style_rules(root: Element) -> str:
    """Return the style sheets as one plain rule for each selector, which is quick to read."""
    sheets = " ".join(element.text or "" for element in root.iter() if tag(element) == "style")
    by_selector: dict[str, dict[str, str]] = defaultdict(dict)
    depth = 0
    for rule in _COMMENT.sub("", sheets).split("}", MOST_RULES)[:-1]:
        is_plain = depth == 0 and rule.count("{") == 1  # and not within the likes of @media
        depth = max(depth + rule.count("{") - 1, 0)
        if is_plain and len(rule) <= LONGEST_VALUE:
            selectors, body = rule.split("{")
            properties = _properties(body)
            for selector in selectors.rpartition(";")[2].split(","):  # after any @import
                if _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                    by_selector[selector.strip()] |= properties
    return "".join(f"{name}{{{_as_style(own)};}}" for name, own in by_selector.items())


def _properties(style: str) -> dict[str, str]:
    """Return the properties in a style that bear on a shape, its place and its paint."""
    pairs = (part.partition(":") for part in style.replace("!important", "").split(";", MOST_RULES))
    values = {key.strip(): _plain_value(text) for key, _, text in pairs if key.strip() in _STYLES}
    return {key: text for key, text in values.items() if text}


def _plain_value(text: str) -> str:
    """Return a value in a form that the library reads, or nothing if it is inherited anyway."""
    if text.strip() == "inherit":
        return ""
    return _EM.sub("pc", _BARE_POINT.sub("", text.strip()))


def _as_style(properties: dict[str, str]) -> str:
    return ";".join(f"{key}:{text}" for key, text in properties.items())
