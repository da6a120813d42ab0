"""The parts that SVG pictures are made of."""
