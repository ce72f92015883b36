import sys

from locust.main import main

sys.argv[1:] = ["--web-host", "127.0.0.1", "--web-port", sys.argv[1]]
main()
