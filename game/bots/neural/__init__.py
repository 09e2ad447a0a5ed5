"""Master's network: its inputs, its layers, and the choices that follow from its outputs."""
