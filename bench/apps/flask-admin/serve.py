import sys

import peewee
from depot import write_database
from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.peewee import ModelView


class Shipments(peewee.Model):
    ticket = peewee.CharField()
    goods = peewee.CharField()
    town = peewee.CharField()
    status = peewee.CharField()
    sent = peewee.DateTimeField()

    class Meta:
        database = peewee.SqliteDatabase(write_database())


class ShipmentView(ModelView):
    can_view_details = can_export = can_set_page_size = True
    column_searchable_list = ["goods"]
    column_filters = ["town", "status"]


app = Flask(__name__)
app.secret_key = "benchmark"
Admin(app, name="Depot").add_view(ShipmentView(Shipments))
app.run(port=int(sys.argv[1]))
