"""The language and the engine. Data goes one way: reading, compiler, engine."""
