"""The made-up setting of each case. Any cause can be dealt to any story, so the words give nothing away."""

from typing import NamedTuple


class Story(NamedTuple):
    title: str
    unit: str
    outcome: str
    sources: tuple[str, str]
    columns: dict[str, tuple[int, int]]  # name → the mean and spread that it is shown with


STORIES = (
    Story("Clinic", "patient", "will return to hospital", ("North", "South"),
          {"Age": (60, 8), "Pulse": (78, 8), "Pressure": (128, 10), "Wait": (45, 7), "Dose": (50, 9)}),
    Story("Lender", "borrower", "will miss a payment", ("Branch", "Online"),
          {"Income": (48, 9), "Loan": (40, 8), "Rating": (650, 30), "Rent": (900, 70), "Fees": (60, 11)}),
    Story("Factory", "machine", "will break down", ("Plant A", "Plant B"),
          {"Load": (70, 8), "Speed": (1400, 90), "Heat": (65, 6), "Humidity": (50, 7), "Oil use": (40, 7)}),
    Story("Telecom", "customer", "will leave", ("Shop", "Web"),
          {"Bill": (42, 8), "Minutes": (300, 55), "Signal": (70, 6), "Data": (35, 6), "On hold": (45, 8)}),
    Story("Orchard", "tree", "will catch a disease", ("Drone", "Handheld"),
          {"Height": (380, 45), "Trunk": (60, 9), "Green": (120, 12), "Damp": (40, 6), "Spray": (55, 10)}),
    Story("Insurer", "driver", "will make a claim", ("Broker", "App"),
          {"Miles": (900, 150), "Power": (95, 15), "Quote": (520, 45), "Fuel": (80, 9), "Repairs": (90, 16)}),
    Story("College", "student", "will leave the course", ("Campus", "Remote"),
          {"Entry": (66, 7), "Credits": (50, 8), "Quiz": (62, 7), "Class": (45, 7), "Absences": (30, 5)}),
    Story("Lifts", "lift", "will get stuck", ("Old log", "New log"),
          {"Trips": (600, 90), "Load": (320, 50), "Noise": (55, 5), "Dust": (40, 6), "Alarms": (35, 6)}),
)  # fmt: skip
