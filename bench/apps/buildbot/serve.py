import os
import subprocess
import sys

buildbot = os.path.join(os.path.dirname(sys.executable), "buildbot")
subprocess.run([buildbot, "create-master", "."], check=True)
os.execve(buildbot, [buildbot, "start", "--nodaemon", "."], {**os.environ, "PORT": sys.argv[1]})
