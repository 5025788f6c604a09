"""One module for each product of `product_list`: options and named bytes in, named bytes out."""

from importlib import import_module

from paperrace.call import Call, Output
from paperrace.product_list import Product


def module_of(product: Product) -> str:
    return f"{__name__}.{product.module}"


def run(call: Call) -> Output:
    """Run the call's product. It is loaded only now, so that no command waits for the others."""
    output: Output = import_module(module_of(call.product)).run(call)
    return output
