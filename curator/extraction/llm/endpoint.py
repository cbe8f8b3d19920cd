"""A model server's address: its one spelling, and what it means for the user's text."""

import ipaddress
import os
from urllib.parse import urlsplit

from curator.model.errors import InputError

OPENAI = "https://api.openai.com/v1"


def canonical(url: str) -> str:
    """The base URL in the spelling under which keys and replies are kept."""
    # The address is not repeated in these errors, since a key may have been pasted into it.
    try:
        parts = urlsplit(url.strip())
        port = parts.port
        if parts.scheme not in ("http", "https") or not parts.hostname or not parts.netloc.isprintable():
            raise ValueError
    except ValueError:
        raise InputError("The model server's address must look like https://host/v1 or http://host:port/v1.") from None
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError("The model server's address cannot hold a password or a '?' part. Give the key on its own.")
    host = parts.netloc.lower()
    if port == {"http": 80, "https": 443}[parts.scheme]:
        host = host.rpartition(":")[0]
    return f"{parts.scheme}://{host}{parts.path.rstrip('/').removesuffix('/chat/completions')}"


def default() -> str:
    return canonical(os.environ.get("OPENAI_BASE_URL", "").strip() or OPENAI)


def owns_environment(endpoint: str) -> bool:
    """Whether OPENAI_API_KEY and the other OPENAI_ variables are meant for this endpoint."""
    try:
        return endpoint == default()
    except InputError:
        return False


def is_local(endpoint: str) -> bool:
    host = urlsplit(endpoint).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def destination(endpoint: str) -> str:
    if is_local(endpoint):
        return f"Your text goes to the server at {endpoint}, on this computer."
    unencrypted = ", unencrypted" if endpoint.startswith("http:") else ""
    return f"Your text leaves this computer and goes to {endpoint}{unencrypted}."
