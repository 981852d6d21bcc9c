"""Pure puzzle making. No Django here; time and chance come in as arguments."""
