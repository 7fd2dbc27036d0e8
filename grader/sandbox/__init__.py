"""Marking the functions that students write.

The grader sends inputs to a process that runs the code in `inside/`, gets plain data back, and compares it
with the key in its own process.
"""
