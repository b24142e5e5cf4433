import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import Server

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 20_000


@pytest.fixture
def server(home):
    running = Server()
    yield running
    running.stop()


def on_the_system():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def install_chromium():
    """Root on Debian is most likely in a bare container, which lacks a browser's libraries too."""
    is_debian = sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian"
    if is_debian and os.geteuid() == 0:
        subprocess.run(
            "apt-get update -qq && apt-get install -yqq chromium", shell=True, check=True
        )
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        if not on_the_system() and not Path(playwright.chromium.executable_path).exists():
            install_chromium()
        browser = playwright.chromium.launch(executable_path=on_the_system(), args=OFFLINE)
        expect.set_options(timeout=PATIENCE)
        yield browser
        browser.close()


@pytest.fixture
def device(chromium, server):
    """Opens a link on a new device. A script's error, or a breach of the policy, fails the test."""
    contexts, faults = [], []

    def open_link(link, phone=False, before=lambda page: None):
        size = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
        context = chromium.new_context(viewport=size, has_touch=phone, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        before(page)
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults
