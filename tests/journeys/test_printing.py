import base64

import pypdfium2
import pytest

from tests.journeys.browsers import Firefox

pytestmark = pytest.mark.slow


def test_firefox_prints_every_piece_of_the_paper_strip_sideways(watched_site, dailies, tmp_path):
    with Firefox(tmp_path) as firefox:
        firefox.start()
        firefox.visit(f"{watched_site.url}/p/{dailies['words']['id']}/model/")
        # Marionette's client has no method for this command.
        pdf = firefox.driver._send_message("WebDriver:Print", {}, key="value")
    pages = pypdfium2.PdfDocument(base64.b64decode(pdf))
    assert [page.get_width() > page.get_height() for page in pages] == [True] * 3
