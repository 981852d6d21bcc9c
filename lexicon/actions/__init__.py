"""Everything that changes a list or the block list."""

from lexicon.actions.block_list import allow_word, block_word
from lexicon.actions.moderating import approve, edit_entry, reject, reject_entries, withdraw
from lexicon.actions.preparing import CURATORS, grant_curators, prepare_lexicon
from lexicon.actions.uploading import import_list

__all__ = [
    "CURATORS",
    "allow_word",
    "approve",
    "block_word",
    "edit_entry",
    "grant_curators",
    "import_list",
    "prepare_lexicon",
    "reject",
    "reject_entries",
    "withdraw",
]
