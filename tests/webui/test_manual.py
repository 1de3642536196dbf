"""The manual, run as it is written: its curl examples, and its production command behind its nginx set-up."""

import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
import time

import pytest

import scanner
from tests.webui.serving import ROOT, SAMPLES, serve, truth

MANUAL = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("api.md", "hosting.md"))
EXAMPLES = re.findall(r"```sh\n(curl [^`]*)```(?:\n\n```json\n([^`]*)```)?", MANUAL)
NAME = "puzzles.example.org"


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/sbin") or pytest.skip(f"{name} is not installed")


def curl(*arguments, cwd=None):
    return subprocess.run(
        [program("curl"), "--noproxy", "*", *arguments], cwd=cwd, capture_output=True, check=True
    ).stdout


def holds(actual, shown):
    """Whether the answer has all that the manual shows of it."""
    if isinstance(shown, dict):
        return all(holds(actual[key], value) for key, value in shown.items())
    if shown and isinstance(shown, list) and isinstance(shown[0], dict):
        return len(actual) >= len(shown) and all(map(holds, actual, shown))
    return actual == shown


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[re.search(r"api/(\w+)", c)[1] for c, _ in EXAMPLES])
def test_curl_example(server, tmp_path, command, shown):
    shutil.copytree(SAMPLES, tmp_path / "samples")
    _, *arguments = shlex.split(command.replace("\\\n", "").replace("http://127.0.0.1:8000/", server.url))
    output = curl(*arguments, cwd=tmp_path)
    if shown:
        assert holds(json.loads(output), json.loads(shown)), output
    else:
        assert scanner.scan(tmp_path / arguments[arguments.index("-o") + 1]).puzzles


def test_the_health_check_of_the_container_passes_only_while_the_server_runs(server):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n *CMD (.*)", (ROOT / "Containerfile").read_text("utf-8"))[1])

    def passes(port):
        command = [sys.executable, *(argument.replace("8000", str(port)) for argument in arguments)]
        return subprocess.run(command, capture_output=True).returncode == 0

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert passes(server.port) and not passes(closed.getsockname()[1])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(port, process):
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail("The proxy did not start.")


@pytest.fixture
def proxied(tmp_path):
    """curl's arguments for reaching the manual's host name, on loopback, and its address."""
    nginx, port = program("nginx"), free_port()
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    files = ["-keyout", "key.pem", "-out", "certificate.pem"]
    subprocess.run([program("openssl"), *request.split(), *files], cwd=tmp_path, capture_output=True, check=True)
    with serve(*re.search(r"^binairo serve (.*--allow-host.*)$", MANUAL, re.MULTILINE)[1].split()) as server:
        site = re.search(r"```nginx\n([^`]*)```", MANUAL)[1]
        site = site.replace("127.0.0.1:8000", f"127.0.0.1:{server.port}").replace(
            "listen 443", f"listen 127.0.0.1:{port}"
        )
        spools = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
            f"http {{ access_log off; {spools} {site.replace('/etc/ssl/puzzles/', '')} }}"
        )
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf"]) as proxy:
            try:
                wait_for(port, proxy)
                trust = ["-s", "--resolve", f"{NAME}:{port}:127.0.0.1", "--cacert", tmp_path / "certificate.pem"]
                yield trust, f"https://{NAME}:{port}/"
            finally:
                proxy.terminate()


def test_the_production_command_works_behind_https(proxied, tmp_path):
    trust, url = proxied
    page = curl(*trust, "--include", url).decode()
    assert "content-security-policy" in page.lower() and "Take a photo" in page
    assert "http://" not in page  # nothing points past the proxy

    photo = tmp_path / "photo.jpg"
    photo.write_bytes((SAMPLES / "digits.jpg").read_bytes().ljust(5_000_000, b"\0"))  # past nginx's own default limit
    report = json.loads(curl(*trust, "-F", f"file=@{photo}", url + "api/scan"))
    assert report["puzzles"][0]["solution"] == truth("digits.jpg")[0]["solution"]

    stranger = json.loads(curl(*trust, "-H", "Host: stranger.example", url + "api/generate"))
    assert "--allow-host" in stranger["error"]["message"]


def test_the_caddyfile_brings_a_photo_and_its_visitor_to_the_server(tmp_path):
    caddy, port = program("caddy"), free_port()
    # On localhost Caddy signs its own certificate. These keep it to loopback, and out of the machine's trust store.
    local = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with serve("--rate", "1") as server:
        site = (ROOT / "Caddyfile").read_text(encoding="utf-8").replace("binairo:8000", f"127.0.0.1:{server.port}")
        (tmp_path / "Caddyfile").write_text(local + site)
        with subprocess.Popen([caddy, "run"], cwd=tmp_path, env=homes | {"DOMAIN": f"localhost:{port}"}) as proxy:
            try:
                wait_for(port, proxy)
                while proxy.poll() is None and not any(tmp_path.rglob("root.crt")):
                    time.sleep(0.05)
                trust = ["-s", "--resolve", f"localhost:{port}:127.0.0.1", "--cacert", next(tmp_path.rglob("root.crt"))]
                url = f"https://localhost:{port}"
                curl(*trust, "--retry", "5", "--retry-all-errors", url)
                upload = [*trust, "-H", f"Origin: {url}", "-F", f"file=@{SAMPLES / 'digits.jpg'}", f"{url}/api/scan"]
                assert json.loads(curl(*upload))["puzzles"][0]["solution"] == truth("digits.jpg")[0]["solution"]
                assert json.loads(curl(*upload, "-H", "X-Forwarded-For: 192.0.2.1"))["error"]["code"] == "busy"
            finally:
                proxy.terminate()
