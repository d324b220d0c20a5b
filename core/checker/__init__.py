"""From a merged rulebook to a checked one: names, types and facts. It emits no code."""
