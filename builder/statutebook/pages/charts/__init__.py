"""Charts as views. Positions are percentages, so that a chart fits any width with its text unscaled."""
