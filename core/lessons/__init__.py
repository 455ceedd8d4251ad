"""Lessons: steps that patch one scene, with questions and claims that the readouts decide."""
