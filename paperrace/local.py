"""A product run on this computer, for the command line and for Python.

Its inputs are read from the disk, its work is shared among the cores, and its files are written.
"""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from paperrace import products
from paperrace.call import Call, Map, Output, Progress, one_by_one, unheard
from paperrace.options import Wishes, checked
from paperrace.product_list import Product


def carry_out(
    product: Product,
    values: Mapping[str, Any],
    progress: Progress = unheard,
    *,
    head_start: bool = False,
) -> tuple[list[str], Output]:
    """Run a product, and return the names of the files that were written, with its output.

    `values` holds its options, arguments and outputs. With `head_start`, workers start at once,
    and load the libraries while this process does.
    """
    wishes = dict(checked(values, product.options))
    if "track" in product.arguments:
        wishes["track"] = values["track"]
    notices = []
    if str(values.get("output")) == "-" and _key_is_left_open(product, wishes):
        wishes["key"] = False
        notices.append("The keys need a file of their own, so there are none with -o -.")
    with _map_for(product, wishes, head_start) as shared_map:
        from paperrace.disk import Paths  # here, so that workers can start before it loads

        paths = Paths(product, values, key=wishes.get("key", product.key))
        call = Call(product, wishes, paths.files, paths.suffix, paths.outputs)
        output = products.run(replace(call, map=shared_map, progress=progress))
    written = paths.write(output.files)
    return written, replace(output, notices=[*notices, *output.notices, *paths.notices])


def _key_is_left_open(product: Product, wishes: Wishes) -> bool:
    """Return whether a key would come unasked, though the product can do without one."""
    optional = "key" in product.options and product.suffixes[0] == ".pdf"
    return product.key and optional and "key" not in wishes


@contextmanager
def _map_for(product: Product, wishes: Wishes, head_start: bool) -> Iterator[Map]:
    if not product.shares_work:
        yield one_by_one
        return
    from paperrace.workers import Workers  # here, since it is slow to load

    with closing(Workers(wishes.get("jobs"), products.module_of(product))) as workers:
        if head_start:
            workers.start(wishes.get("count", 0))
        yield workers.map
