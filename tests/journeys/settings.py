"""The site's settings, with every page made to note its script errors.

WebKit's driver gives no access to the console, and WebDriver cannot put a script ahead of a page's.
"""

import base64
import hashlib

from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from mobiusxw.settings import *  # noqa: F403
from mobiusxw.settings import MIDDLEWARE

# sessionStorage outlasts a reload, and needs no network.
LISTENER = b"""{
  const note = (fault) => (sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`);
  addEventListener("error", (event) => note(`${event.message} at ${event.filename}`));
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}"""
FAULTY = 'setTimeout(() => { throw Error("thrown") }); Promise.reject(Error("rejected")); eval("")'
ALLOWED = f"script-src 'sha256-{base64.b64encode(hashlib.sha256(LISTENER).digest()).decode()}'"


class NoteFaults(MiddlewareMixin):
    def process_request(self, request):
        is_asked = request.path == "/faulty.js"
        return HttpResponse(FAULTY, content_type="text/javascript") if is_asked else None

    def process_response(self, request, response):
        if response.get("Content-Type", "").startswith("text/html"):
            response.content = response.content.replace(
                b"<title>", b"<script>" + LISTENER + b"</script><title>", 1
            )
            response["Content-Length"] = len(response.content)
            policy = response["Content-Security-Policy"]
            response["Content-Security-Policy"] = policy.replace("script-src", ALLOWED)
        return response


MIDDLEWARE.insert(
    MIDDLEWARE.index("mobiusxw.middleware.ContentSecurityPolicyMiddleware"),
    f"{__name__}.NoteFaults",
)
