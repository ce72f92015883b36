import sys

from depot import write_database
from sqlite_web.sqlite_web import main

sys.argv[1:] = ["--no-browser", "--port", sys.argv[1], write_database()]
main()
