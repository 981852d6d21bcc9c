"""Reads the drawings on a printed page, as someone with a ruler would."""

import re
from xml.etree import ElementTree


def drawings(response):
    assert response.status_code == 200
    found = re.findall(r'<svg class="drawing".*?</svg>', response.text, re.DOTALL)
    return [ElementTree.fromstring(svg) for svg in found]


def of_class(drawing, name):
    return [element for element in drawing if name in element.get("class").split()]


def position(element):
    return float(element.get("x")), float(element.get("y"))


def points(element):
    return [tuple(map(float, point.split(","))) for point in element.get("points").split()]


def box_round(drawing, element):
    """The x, y, width and height of the printed cell that holds some text."""
    x, y = position(element)
    boxes = (
        [float(rect.get(name)) for name in ("x", "y", "width", "height")]
        for rect in drawing.iter("rect")
    )
    return next(b for b in boxes if 0 < x - b[0] < b[2] and 0 < y - b[1] < b[3])
