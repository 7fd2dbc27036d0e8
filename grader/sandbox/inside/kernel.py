"""Calls into Linux that the standard library lacks."""

import ctypes
import os
import signal

_PR_SET_PDEATHSIG = 1
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_OVERRIDE_AND_READ_SEARCH = 0b110

_libc = ctypes.CDLL(None, use_errno=True) if os.name == "posix" else None
_Words = ctypes.c_uint32 * 6  # Making a type is slow, and every student's process needs this one.


def call(function: str, *arguments: int | bytes | ctypes.Array[ctypes.c_uint32] | None) -> int:
    """Call a function of the C library with whole-word arguments, and raise its error."""
    words = [ctypes.c_long(argument) if isinstance(argument, int) else argument for argument in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def die_with_parent() -> None:
    call("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def drop_privileges() -> None:
    """Give up all of root's powers but for opening files, which is for Landlock to rule on."""
    header = _Words(_CAPABILITY_VERSION_3, 0)
    held = _Words()
    call("capget", header, held)
    kept = held[0] & _CAP_DAC_OVERRIDE_AND_READ_SEARCH
    call("capset", header, _Words(kept, kept))
    call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
