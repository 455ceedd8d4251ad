"""Tables: one reader, and the rules that say what their rows and columns mean."""
