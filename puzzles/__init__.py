"""How a grid comes to be: recipes, frozen puzzles and the daily calendar."""
