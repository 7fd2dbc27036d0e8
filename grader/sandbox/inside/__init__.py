"""The code on the student's side of the confinement.

It is loaded by its path into a fresh interpreter that cannot reach the rest of Workings, so it imports only
the standard library, numpy and (relatively) itself.
"""
