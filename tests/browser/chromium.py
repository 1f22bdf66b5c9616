"""Finds a Chromium for the browser tests. Run as a script, it installs Playwright's own if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def installed_chromium():
    """None leaves the choice to Playwright."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    loopback_only = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=installed_chromium(), args=[*quiet, *loopback_only])


if __name__ == "__main__" and not installed_chromium():
    sys.exit(subprocess.call([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]))
