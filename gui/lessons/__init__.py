"""Lessons in the window: following one, editing one, and printing one."""
