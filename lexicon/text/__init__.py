"""Pure text handling: normalising answers, reading files, cleaning poems. No Django here."""
