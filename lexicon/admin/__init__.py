"""The curators' screens. They write through the actions, as everything else does."""

from lexicon.admin import blocking, lists, review

__all__ = ["blocking", "lists", "review"]
