import os
import subprocess
import sys

import django
from depot import GOODS, TOWNS
from django.core.management import call_command

subprocess.run([sys.executable, "-m", "wagtail.bin.wagtail", "start", "site_", "."], check=True)
with open("site_/settings/local.py", "w") as settings:
    settings.write("WAGTAIL_ENABLE_UPDATE_CHECK = False\nWAGTAIL_GRAVATAR_PROVIDER_URL = None\n")
os.environ["DJANGO_SETTINGS_MODULE"] = "site_.settings.dev"
django.setup()
call_command("migrate", verbosity=0)

from django.contrib.auth.models import User
from home.models import HomePage

admin = User.objects.create_superuser("admin", "admin@example.com", "benchmark")
home = HomePage.objects.get()
for at, (goods, town) in enumerate(zip(GOODS, TOWNS)):
    home.add_child(instance=HomePage(title=f"{goods} prices", live=at % 2 == 0)).save_revision(user=admin)
    User.objects.create(username=town.lower(), first_name=town, last_name="Depot")
call_command("runserver", sys.argv[1], use_reloader=False)
