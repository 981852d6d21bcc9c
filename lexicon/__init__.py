"""What may go into a grid: word lists, poems, uploads, moderation and the block list."""
