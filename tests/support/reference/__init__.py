"""The games again in plain, slow Python, written from their rules and sharing no code with the engine."""
