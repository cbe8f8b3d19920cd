"""Starts the app's server, and a browser or a window on it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from curator.model.errors import InputError

HOST = "127.0.0.1"
DEFAULT_PORT = 8501
ENTRY = Path(__file__).with_name("main.py")

# Given as flags, which no Streamlit configuration file or variable of the user's can override.
_OPTIONS = {
    "server.address": HOST,
    "server.baseUrlPath": "",
    "server.headless": "true",
    "server.enableCORS": "true",
    "server.enableXsrfProtection": "true",
    "server.showEmailPrompt": "false",
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": "false",
    "client.toolbarMode": "viewer",
    "client.showErrorLinks": "false",
    "runner.magicEnabled": "false",
    # A full collection after every run takes longer than most runs.
    "runner.postScriptGC": "false",
    "logger.hideWelcomeMessage": "true",
    "logger.level": "warning",
    "theme.font": "sans-serif",
    "theme.baseFontSize": "15",
    "theme.baseRadius": "8px",
    "theme.showSidebarBorder": "true",
    "theme.metricValueFontSize": "1.7rem",
    "theme.light.primaryColor": "#3d63dd",
    "theme.light.backgroundColor": "#ffffff",
    "theme.light.secondaryBackgroundColor": "#f3f5f9",
    "theme.light.textColor": "#1d2433",
    "theme.light.borderColor": "#dde2ea",
    "theme.dark.primaryColor": "#5577e6",
    "theme.dark.backgroundColor": "#11151d",
    "theme.dark.secondaryBackgroundColor": "#1b212d",
    "theme.dark.textColor": "#e4e8f0",
    "theme.dark.borderColor": "#2f3848",
}

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge", "brave-browser")
_ON_WINDOWS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
)
_ON_MACOS = ("Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser")
# These keep a fresh profile from calling its maker, or anything but the app.
QUIET_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}, EXCLUDE localhost",
)


def serve(
    *,
    port: int | None = None,
    browser: bool = True,
    window: bool = False,
    environment: Mapping[str, str] | None = None,
) -> int:
    """Runs the app on loopback until it is interrupted or its window closes, and returns the exit status.

    `environment` is added to the server's own.
    """
    program = find_chromium() if window else None
    if window and not program:
        raise InputError("A window needs Chrome, Edge, Brave or Chromium. Install one, or leave out --window.")
    port = _free_port(port)
    url = f"http://{HOST}:{port}"
    with (
        suppress(KeyboardInterrupt),
        _interrupt_on_termination(),
        _running(server_command(ENTRY, port), env={**os.environ, **(environment or {})}) as server,
    ):
        while not _listening(port):
            if server.poll() is not None:
                return server.returncode or 1
            time.sleep(0.05)
        print(f"Curator is running at {url}. {'Close its window' if window else 'Press Ctrl+C'} to stop.", flush=True)
        if program:
            return _show_window(program, url, server)
        if browser:
            webbrowser.open(url)
        return _first_to_end(server)
    return 0


def server_command(script: Path, port: int) -> list[str]:
    flags = [f"--{name}={value}" for name, value in _OPTIONS.items()]
    flags += [f"--server.allowedHosts={host}" for host in (HOST, "localhost")]
    # -P keeps Python files in the user's current folder from standing in for libraries.
    return [sys.executable, "-P", "-m", "curator.app.server", "run", str(script), f"--server.port={port}", *flags]


def find_chromium() -> str | None:
    """A browser of the Chromium family, on PATH or where Windows and macOS install one."""
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [Path(root, program) for root in roots for program in _ON_WINDOWS]
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        places += [folder / f"{name}.app" / "Contents" / "MacOS" / name for name in _ON_MACOS]
    return next(filter(None, map(shutil.which, (*_BROWSERS, *map(str, places)))), None)


def _show_window(program: str, url: str, server: "subprocess.Popen[bytes]") -> int:
    # With a profile of its own the browser is a new process, which ends when the window closes.
    with tempfile.TemporaryDirectory(prefix="curator-window-", ignore_cleanup_errors=True) as profile:
        command = [program, f"--app={url}", f"--user-data-dir={profile}", "--window-size=1440,900", *QUIET_FLAGS]
        command.append("--test-type")  # Hides the warning bar about the flags above.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")
        with _running(command, output=subprocess.DEVNULL) as shown:
            status = _first_to_end(shown, server)
            if shown.poll():
                raise InputError(f"{program} could not show a window (exit status {status}). Leave out --window.")
            return status


def _free_port(wanted: int | None) -> int:
    for port in (DEFAULT_PORT, 0) if wanted is None else (wanted,):
        with suppress(OSError, OverflowError), socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    raise InputError(f"Port {wanted} is in use or not allowed. Choose another, or leave out --port to get a free one.")


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def _first_to_end(*processes: "subprocess.Popen[bytes]") -> int:
    # Polling, since Ctrl+C does not interrupt a wait on Windows.
    while True:
        for process in processes:
            if (status := process.poll()) is not None:
                return status
        time.sleep(0.1)


@contextmanager
def _running(
    command: list[str], env: Mapping[str, str] | None = None, output: int | None = None
) -> Iterator["subprocess.Popen[bytes]"]:
    process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def _interrupt_on_termination() -> Iterator[None]:
    """Makes SIGTERM act like Ctrl+C, so that the server is not left behind."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
