"""Streamlit's command line, without its look-ups of this machine's addresses."""

from streamlit import net_util
from streamlit.web import cli


def main() -> None:
    # When a page from another origin knocks, Streamlit asks a web service whether that origin is this machine.
    # No option turns that off, and a server on loopback has no such address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    cli.main(prog_name="streamlit")


if __name__ == "__main__":
    main()
