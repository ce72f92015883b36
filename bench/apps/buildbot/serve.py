import os
import subprocess
import sys

buildbot = os.path.join(os.path.dirname(sys.executable), "buildbot")
subprocess.run([buildbot, "create-master", "."], check=True)
# Builders and workers are numbered in the order of a set.
env = {**os.environ, "PORT": sys.argv[1], "PYTHONHASHSEED": "0"}
os.execve(buildbot, [buildbot, "start", "--nodaemon", "."], env)
