"""The projector's full-screen window, and the lecturer's own screen."""
