"""Sparse boards: criss-crosses of a few words, of lines of poems, or of idioms."""
