"""Speed, measured side by side with the peers. Each module's `run()` returns its results as Markdown."""
