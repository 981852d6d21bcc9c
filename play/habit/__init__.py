"""The daily habit: results, streaks, rankings, the archive and statistics."""
