"""From rule files to one checked rulebook: decode, parse, type by the schemas, then merge."""
