import sys

from datasette.cli import cli
from depot import write_database

cli(["serve", write_database(), "--port", sys.argv[1]])
