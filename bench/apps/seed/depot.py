"""The records that the database applications show. Ids and times differ on each run, as real ones do."""
import datetime
import random
import sqlite3
import uuid

GOODS = ["Barley", "Cocoa", "Flax", "Olives", "Pepper", "Saffron"]
TOWNS = ["Riga", "Quito", "Dakar", "Perth", "Tartu", "Hanoi"]


def shipments():
    for at, (goods, town) in enumerate(zip(GOODS, TOWNS)):
        sent = datetime.datetime.now().replace(microsecond=0) - datetime.timedelta(seconds=random.randrange(10**6))
        status = ["packed", "sent", "lost"][at % 3]
        yield dict(id=at + 1, ticket=str(uuid.uuid4()), goods=goods, town=town, status=status, sent=sent)


def write_database():
    with sqlite3.connect("depot.db") as database:
        database.execute("create table shipments (id integer primary key, ticket text, goods text, town text, status text, sent text)")
        database.executemany("insert into shipments values (:id, :ticket, :goods, :town, :status, :sent)", shipments())
        database.execute("create index by_town on shipments (town)")
        database.execute("create table depots (id integer primary key, town text)")
        database.executemany("insert into depots (town) values (?)", [[town] for town in TOWNS])
    return "depot.db"
