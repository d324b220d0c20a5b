"""What compiled rules work on and call: the state's layout, grids, chance and moves."""
