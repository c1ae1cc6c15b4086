"""A py2neo connection. py2neo is no longer maintained, so nothing else depends on it."""

from typing import Any

from phenoloom.errors import OptionError
from phenoloom.store.address import Address


def py2neo_graph(address: Address) -> Any:
    try:
        import py2neo
    except ModuleNotFoundError:
        raise OptionError("py2neo is not installed. Install the extra, `.[py2neo]`.") from None
    return py2neo.Graph(
        address.uri, name=address.database, auth=(address.username, address.password)
    )
