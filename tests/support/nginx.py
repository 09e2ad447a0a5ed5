"""A throw-away nginx on loopback, with a certificate of its own."""

import subprocess
from contextlib import contextmanager

from tests.support.programs import require_program
from tests.support.site import ROOT, wait_until

DEPLOY = ROOT / "docs" / "deploy"
_TEMPORARY = "".join(
    f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)
# As Debian's, in all that bears on the site.
MAIN_FILE = f"""
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{
    worker_connections 768;
}}
http {{ access_log off; {_TEMPORARY} include ddz.conf; }}
"""


def sample(folder, site_ports, http_port, https_port):
    """The docs' nginx.conf, with only its addresses and its folders changed."""
    text = (DEPLOY / "nginx.conf").read_text()
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{http_port}",
        "listen 443": f"listen 127.0.0.1:{https_port}",
        "https://ddz.example.com": f"https://127.0.0.1:{https_port}",
        "/etc/ssl/ddz": str(folder),
        "/var/log/nginx": str(folder),
        ":8001 ": f":{site_ports[0]} ",
        ":8002 ": f":{site_ports[1]} ",
    }.items():
        assert theirs in text
        text = text.replace(theirs, ours)
    return text


@contextmanager
def running(folder, servers, main_file=MAIN_FILE):
    """The certificate is `fullchain.pem` in the folder, and its key `privkey.pem`."""
    (folder / "ddz.conf").write_text(servers)
    (folder / "nginx.conf").write_text(main_file)
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem"
    certify += " -out fullchain.pem -subj /CN=ddz -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([require_program("openssl"), *certify.split()], cwd=folder, check=True)
    command = [require_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:  # it writes its pid once it listens
            wait_until(lambda: process.poll() or (folder / "nginx.pid").exists(), "nginx to start")
            assert process.poll() is None
            yield
        finally:
            process.terminate()
