"""Limiting a process to the system calls that a calculation needs (linux/seccomp.h, linux/filter.h).

Whatever is not listed fails: sockets, signals, new processes, changes of owner, mode or limits.
"""

import ctypes
import errno
import os
import struct
from collections.abc import Sequence

from .kernel import call

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# Each call's number on those two. None where the architecture has no such call.
# fmt: off
ALLOWED: dict[str, tuple[int, int | None]] = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread64": (17, 67),
    "pwrite64": (18, 68), "lseek": (8, 62), "close": (3, 57), "dup": (32, 23), "dup2": (33, None),
    "dup3": (292, 24), "ftruncate": (77, 46), "fsync": (74, 82),
    "fstat": (5, 80), "newfstatat": (262, 79), "statx": (332, 291), "stat": (4, None), "lstat": (6, None),
    "access": (21, None), "faccessat": (269, 48), "readlink": (89, None), "readlinkat": (267, 78),
    "getdents64": (217, 61), "getcwd": (79, 17), "chdir": (80, 49),
    "unlink": (87, None), "unlinkat": (263, 35), "rename": (82, None), "renameat": (264, 38),
    "mmap": (9, 222), "munmap": (11, 215), "mremap": (25, 216), "mprotect": (10, 226), "brk": (12, 214),
    "madvise": (28, 233),
    "futex": (202, 98), "set_robust_list": (273, 99), "rseq": (334, 293), "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123),
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128), "exit": (60, 93), "exit_group": (231, 94),
    "getpid": (39, 172), "gettid": (186, 178), "getppid": (110, 173), "getuid": (102, 174),
    "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177), "getrandom": (318, 278),
    "getrusage": (98, 165), "times": (100, 153), "uname": (63, 160), "sysinfo": (99, 179),
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "gettimeofday": (96, 169),
    "nanosleep": (35, 101), "clock_nanosleep": (230, 115), "select": (23, None), "pselect6": (270, 72),
    "poll": (7, None), "ppoll": (271, 73),
}
SCREENED: dict[str, tuple[int, int | None]] = {
    "open": (2, None), "openat": (257, 56), "fcntl": (72, 25), "ioctl": (16, 29), "clone": (56, 220),
    "prlimit64": (302, 261), "clone3": (435, 435),
}
# fmt: on

_PR_SET_SECCOMP, _MODE_FILTER = 22, 2
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _KILL, _ERRNO = 0x7FFF0000, 0x80000000, 0x00050000
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16

_CLONE_THREAD = 0x10000
_DUPLICATE_OR_FLAGS = (0, 1, 2, 3, 4, 1030)  # Not F_SETOWN, which would have the kernel send signals.
_CLOSE_ON_EXEC = (0x5450, 0x5451)


def _step(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("=HBBI", code, skip_if_true, skip_if_false, value)


_REFUSE = _step(_RETURN, _ERRNO | errno.EPERM)


def _when(value: int, steps: bytes) -> bytes:
    return _step(_IF_EQUAL, value, 0, len(steps) // 8) + steps


def _when_any(values: Sequence[int], steps: bytes) -> bytes:
    """They share `steps`, since the kernel compiles the filter again for every process."""
    tests = (_step(_IF_EQUAL, value, len(values) - at) for at, value in enumerate(values[:-1], 1))
    return b"".join(tests) + _when(values[-1], steps)


def _allow_if(offset: int, values: tuple[int, ...], mask: int = 0xFFFFFFFF) -> bytes:
    """Allow the call if the word at `offset` among its arguments is one of `values`, or else refuse it."""
    tests = _when_any(values, _step(_RETURN, _ALLOW))
    return _step(_LOAD, _ARGUMENTS + offset) + _step(_AND, mask) + tests + _REFUSE


def program(machine: str) -> bytes:
    """The filter for one architecture, as classic BPF."""
    column = list(ARCHITECTURES).index(machine)
    # Before its third version, Landlock lets a file be emptied by opening it with O_TRUNC but not to write.
    modes = (os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC)
    screens = {
        "open": _allow_if(8, modes, os.O_ACCMODE | os.O_TRUNC),
        "openat": _allow_if(16, modes, os.O_ACCMODE | os.O_TRUNC),
        "fcntl": _allow_if(8, _DUPLICATE_OR_FLAGS),
        "ioctl": _allow_if(8, _CLOSE_ON_EXEC),
        "clone": _allow_if(0, (_CLONE_THREAD,), _CLONE_THREAD),
        # Limits may be read and not set: both halves of the pointer to new ones are zero.
        "prlimit64": _step(_LOAD, _ARGUMENTS + 16) + _when(0, _allow_if(20, (0,))) + _REFUSE,
    }
    allowed = [number for numbers in ALLOWED.values() if (number := numbers[column]) is not None]
    rules = [(SCREENED[name][column], screen) for name, screen in screens.items()]
    return b"".join(
        [
            _step(_LOAD, _ARCHITECTURE),
            _step(_IF_EQUAL, ARCHITECTURES[machine], 1, 0),
            _step(_RETURN, _KILL),
            _step(_LOAD, _NUMBER),
            _when_any(allowed, _step(_RETURN, _ALLOW)),
            *(_when(number, steps) for number, steps in rules if number is not None),
            # Told that a recent call does not exist, the C library falls back to an older one.
            _step(_IF_AT_LEAST, SCREENED["clone3"][0], 0, 1),
            _step(_RETURN, _ERRNO | errno.ENOSYS),
            _REFUSE,
        ]
    )


def enter(steps: bytes) -> None:
    address = ctypes.cast(ctypes.c_char_p(steps), ctypes.c_void_p).value
    header = struct.pack("@HP", len(steps) // 8, address)
    call("prctl", _PR_SET_SECCOMP, _MODE_FILTER, header, 0, 0)
