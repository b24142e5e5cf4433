import re
import signal
import subprocess
import sys

import httpx
import pytest

from tests.support import woundbook


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_serve_prints_a_link_to_the_campaign_and_stops_quietly(tmp_path):
    file = tmp_path / "kept elsewhere.db"
    woundbook("do", file, "rules red; add Rex pc hp=40")
    command = [sys.executable, "-m", "woundbook", "serve", file, "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            link = re.search(r"http://127\.0\.0\.1:\S+key=\S+", server.stdout.readline())[0]
            assert 'data-word="Rex"' in httpx.get(link, trust_env=False, timeout=30).text
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
        finally:
            server.kill()


def test_a_port_in_use_is_explained(server):
    result = woundbook("serve", "--port", server.port, "--no-browser")
    assert result.returncode == 2
    assert f"port {server.port} is in use" in result.stderr
