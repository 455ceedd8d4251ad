"""The immutable scene, its parameters and its history."""
