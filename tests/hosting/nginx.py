"""The committed nginx configuration, with only its paths and ports changed."""

import contextlib
import socket
import subprocess

from tests.support.servers import Server, find_program
from tests.support.site import ROOT, free_port

MAIN = """
daemon off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


class Nginx(Server):
    def __init__(self, first_port, second_port):
        self.program, openssl = find_program("nginx"), find_program("openssl")
        super().__init__()
        self.folder.chmod(0o755)  # its workers are another user
        self.url, self.plain_port = f"https://127.0.0.1:{self.port}", free_port()
        self.certificate = self.folder / "fullchain.pem"
        subprocess.run(
            [openssl, *CERTIFICATE.split()], cwd=self.folder, check=True, capture_output=True
        )
        config = (ROOT / "deploy" / "nginx.conf").read_text()
        for committed, ours in {
            "127.0.0.1:8001 ": f"127.0.0.1:{first_port} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{second_port} ",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            # Not every machine that runs tests has IPv6.
            "listen [::]:": f"listen unix:{self.folder}/port-",
            "/etc/letsencrypt/live/crossword.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert committed in config
            config = config.replace(committed, ours)
        (self.folder / "site.conf").write_text(config)
        (self.folder / "nginx.conf").write_text(MAIN)

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def _is_up(self):
        assert self.process.poll() is None, self.log_path.read_text()
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))
