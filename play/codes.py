"""The codes in links, which nobody can guess."""

from django.utils.crypto import get_random_string

# No 0, 1, l or o, which people misread.
CODE_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
CODE_LENGTH = 16


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)
