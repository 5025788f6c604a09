"""Calls, layouts, tracks and pages, made without a front end."""

from paperrace import products
from paperrace.call import Call
from paperrace.options import checked
from paperrace.printing.document import Medium, one_document
from paperrace.printing.layout import Layout
from paperrace.printing.races import draw_heat, heat_of
from paperrace.product_list import PRODUCTS
from paperrace.sets.composing import only_draw, prove
from paperrace.sets.content import Group, Roster
from paperrace.sets.proving import study
from paperrace.sets.settling import settle


class AsDrawn:
    """A medium that leaves pages as their marks."""

    encode = list


def call_of(product, files=None, **options):
    return Call(PRODUCTS[product], checked(options, options), files or {})


def output_of(product, files=None, **options):
    return products.run(call_of(product, files, **options))


def layout_of(files=None, **options):
    """That of `make` with these options."""
    spec, look, _ = settle(call_of("make", files, **options), to_scale=True)
    return Layout(spec, look)


def study_of(layout):
    return study(layout.spec.track, only_draw(layout.spec))


def race_of(layout, pupils=(), number=None):
    group = Group(number, tuple(range(len(pupils))))
    return prove(layout.spec, only_draw(layout.spec)).race(group)


def drawn_heat(layout, pupils=(), number=None, medium=AsDrawn):
    heat = heat_of(layout, Roster(tuple(pupils)), race_of(layout, pupils, number))
    return draw_heat(layout, medium, heat, with_key=layout.spec.key)


def pdf_of(layout, pages, *attached, title=""):
    made = one_document(layout.setup, Medium(".pdf", title), pages, "", *attached)
    return made.files["output"].data
