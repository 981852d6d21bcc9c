import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connections

from accounts.models import User
from mobiusxw import housekeeping, network

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Prepare the site, make today's puzzles and serve them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="open it to the home network")

    def handle(self, *args: Any, host: str, port: int, lan: bool, **options: Any) -> None:
        if lan:
            host = self.open_to_lan(host, port)
        network.check_free(host, port)
        shown_host = "127.0.0.1" if host in EVERY_INTERFACE else network.url_host(host)
        settings.ALLOWED_HOSTS.append(shown_host)

        self.report("Preparing the database and the word lists…")
        call_command("prepare")
        self.report("Making today’s puzzles…")
        call_command("generate_daily")
        if not User.objects.filter(is_staff=True).exists():
            self.report(f"To make the first curator, run: {_own_command()} createsuperuser")
        connections.close_all()

        def announce() -> None:
            url = settings.PUBLIC_ORIGIN or f"http://{shown_host}:{port}"
            self.stdout.write(f"Play at {url}/")
            self.stdout.flush()
            housekeeping.start()

        # Importing Daphne installs Twisted's reactor, which no other command wants.
        from mobiusxw import server

        server.run(host, port, announce)

    def open_to_lan(self, host: str, port: int) -> str:
        """Admit this machine's network addresses, and return the one to listen on."""
        chosen = host not in ("127.0.0.1", *EVERY_INTERFACE)
        addresses = [network.url_host(host)] if chosen else network.lan_addresses()
        if not addresses:
            raise CommandError("--lan found no network. Connect to one, or give --host.")
        settings.ALLOWED_HOSTS.extend(addresses)
        settings.PUBLIC_ORIGIN = settings.PUBLIC_ORIGIN or f"http://{addresses[0]}:{port}"
        return host if chosen else "0.0.0.0"

    def report(self, text: str) -> None:
        self.stderr.write(text, style_func=str)


def _own_command() -> str:
    if Path(sys.argv[0]).name == "manage.py":
        python = Path(sys.executable)
        if python.is_relative_to(Path.cwd()):
            python = python.relative_to(Path.cwd())
        return f"{python} manage.py"
    return "mobiusxw"
