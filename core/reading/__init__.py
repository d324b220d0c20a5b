"""From rule files to one merged, validated rulebook."""
