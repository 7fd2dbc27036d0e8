import os
import sys

# `python -m` puts the current folder first, where a course may keep its own solutions.py.
if sys.path[0] == os.getcwd():
    del sys.path[0]

from workings.cli import main

main(prog_name="workings")
