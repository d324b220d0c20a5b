"""The language and the engine. Data goes one way: reading, checker, compiler, engine."""
