# Runs a program, and writes the CPU seconds of all its processes to descriptor 3.
import contextlib
import ctypes
import os
import subprocess
import sys

# A browser's renderers and a killed server outlive their parents, and count only if we adopt them.
PR_SET_CHILD_SUBREAPER = 36
if sys.platform == "linux":
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

status = subprocess.call(sys.argv[1:])
with contextlib.suppress(ChildProcessError):
    while os.waitpid(-1, os.WNOHANG)[0]:
        pass
times = os.times()
os.write(3, str(times.children_user + times.children_system).encode())
sys.exit(status)
