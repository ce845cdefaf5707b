"""What the coach has to say, laid out for a terminal."""
