"""API keys, each kept for one endpoint: in the system's keyring, or else only while this process runs."""

import os
from contextlib import suppress

from curator.model.errors import InputError

from .endpoint import canonical, owns_environment

_SERVICE = "curator"
_in_this_process: dict[str, str] = {}

# Keyring backends raise errors of their own (D-Bus, Windows, a declined prompt), so each call is guarded broadly.


def remember_key(endpoint: str, key: str) -> bool:
    """True if the keyring took the key, false if it lasts only as long as this process."""
    import keyring

    endpoint, key = canonical(endpoint), clean(key)
    if not key:
        raise InputError("The API key is empty. Paste it again.")
    _in_this_process[endpoint] = key
    with suppress(Exception):
        keyring.set_password(_SERVICE, endpoint, key)
        # The null backend accepts every key and keeps none.
        return keyring.get_password(_SERVICE, endpoint) == key
    return False


def find_key(endpoint: str) -> str | None:
    """The key typed in this process, else OPENAI_API_KEY if it is meant for this endpoint, else the keyring's."""
    endpoint = canonical(endpoint)
    if key := _in_this_process.get(endpoint):
        return key
    if owns_environment(endpoint) and (key := clean(os.environ.get("OPENAI_API_KEY", ""))):
        return key
    import keyring

    with suppress(Exception):
        return keyring.get_password(_SERVICE, endpoint)
    return None


def forget_key(endpoint: str) -> None:
    import keyring

    endpoint = canonical(endpoint)
    _in_this_process.pop(endpoint, None)
    with suppress(Exception):
        keyring.delete_password(_SERVICE, endpoint)


def clean(key: str) -> str:
    """The key without the white space that pasting adds. HTTP libraries would quote a bad one in their errors."""
    key = key.strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError("The API key holds a line break or a character outside ASCII. Copy it again.")
    return key
