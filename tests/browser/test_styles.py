"""The minified style sheets say what their sources say."""

import gzip

from mobiusxw.server.static_files import LIBRARIES

# A value with var() in it keeps its own spelling, so spaces that mean nothing are dropped.
RULES_IN = r"""(text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  const plain = ({ cssText }) =>
    cssText.replace(/\s+/g, " ").replace(/ ?([,\/*]) ?/g, "$1").replaceAll(": ", ":");
  return [...sheet.cssRules].map(plain);
}"""


def test_minifying_changes_no_rule(new_page, prepared_data):
    (folder,) = (path for path in (prepared_data / "static").iterdir() if path.is_dir())
    sheets = [
        path
        for path in folder.rglob("*.css.gz")
        if not path.relative_to(folder).as_posix().startswith(LIBRARIES)
    ]
    page = new_page()
    assert len(sheets) > 10
    for sheet in sheets:
        source = sheet.with_suffix("").read_text(encoding="utf-8")
        minified = gzip.decompress(sheet.read_bytes()).decode()
        assert page.evaluate(RULES_IN, minified) == page.evaluate(RULES_IN, source), sheet.name
