"""The self-contained folder that scripts/bundle builds."""
