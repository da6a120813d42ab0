"""Write two made-up tables of loans, of which about 5% went bad: loans.csv and later.csv.

In the later one, business loans have become riskier.
"""

import csv
import random

random.seed(1)
PURPOSES = {"car": 1, "home": 0.7, "holiday": 1.2, "business": 3}


def loan(number, later):
    age, debt = random.randint(19, 75), round(random.betavariate(2, 5), 2)
    purpose, home = random.choice(list(PURPOSES)), random.choice(["owns", "rents"])
    late = random.choices(range(4), [85, 9, 4, 2])[0]
    risk = 0.012 * PURPOSES[purpose] * (4 if debt > 0.45 else 1) * (5 if late else 1)
    if later and purpose == "business":
        risk += 0.04
    status = "bad" if random.random() < min(risk, 0.45) else "good"
    return f"L{number}", age, debt, late, purpose, home, status


for name, numbers in ("loans.csv", range(12_000)), ("later.csv", range(12_000, 18_000)):
    with open(name, "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["loan", "age", "debt_ratio", "late_payments", "purpose", "home", "status"])
        rows.writerows(loan(number, name == "later.csv") for number in numbers)
