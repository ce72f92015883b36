import os
import sys

from depot import GOODS, TOWNS
from fava.cli import main

lines = ['option "title" "Depot"', 'option "operating_currency" "EUR"']
accounts = ["Assets:Bank", "Income:Sales", "Liabilities:Loan", *(f"Expenses:{goods}" for goods in GOODS)]
lines += [f"2024-01-01 open {account}" for account in accounts]
lines += ['2024-01-05 * "Market" "Sold the harvest"', "  Assets:Bank 9000 EUR", "  Income:Sales"]
lines += ['2024-01-06 * "Bank" "Took a loan"', "  Assets:Bank 2500 EUR", "  Liabilities:Loan"]
for at, (goods, town) in enumerate(zip(GOODS, TOWNS)):
    lines += [f'2024-0{at + 2}-10 * "{town} depot" "Bought {goods}"', f"  Expenses:{goods} {110 * at + 75} EUR", "  Assets:Bank"]
with open("depot.beancount", "w") as ledger:
    ledger.write("\n".join(lines) + "\n")
main([os.path.abspath("depot.beancount"), "--host", "127.0.0.1", "--port", sys.argv[1]])
