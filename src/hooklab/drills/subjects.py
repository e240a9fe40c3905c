"""What a drill's API is about."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Subject:
    vendor: str
    business: str
    noun: str
    fields: dict[str, tuple[str, ...]]  # those that a client sends, each with some values
    states: tuple[str, ...]  # the values of `status`; a new record has the first

    def __str__(self) -> str:
        return self.vendor

    @property
    def plural(self) -> str:
        return f"{self.noun}s"


SUBJECTS = (
    Subject(
        "Shelfmate",
        "lending software for libraries",
        "loan",
        {"title": ("Salt & Stone", "The Long Tide", "Maps of Malmö"), "branch": ("Central", "Harbour", "East")},
        ("open", "returned", "overdue"),
    ),
    Subject(
        "Fixdesk",
        "a help desk for small teams",
        "ticket",
        {"subject": ("Printer jam #2", "No Wi-Fi in the café", "Lost badge"), "priority": ("low", "normal", "high")},
        ("new", "pending", "solved"),
    ),
    Subject(
        "Tablehop",
        "a reservation system for restaurants",
        "booking",
        {"venue": ("Fish & Fennel", "Café Nord", "The Old Mill"), "sitting": ("lunch", "early", "late")},
        ("requested", "confirmed", "cancelled"),
    ),
    Subject(
        "Spokely",
        "workshop software for bicycle shops",
        "repair",
        {"bicycle": ("Red tourer", "Cargo bike #4", "Folding 20″"), "problem": ("brakes", "chain & gears", "tyre")},
        ("received", "started", "ready"),
    ),
    Subject(
        "Seedline",
        "a wholesale service for garden centres",
        "order",
        {"plant": ("Lavender", "Thyme & sage mix", "Æble tree"), "pot_size": ("small", "medium", "large")},
        ("placed", "packed", "shipped"),
    ),
    Subject(
        "Stagehand",
        "a planner for theatres",
        "rehearsal",
        {"play": ("Night & Day", "The Señora", "Act #3"), "room": ("main stage", "studio", "foyer")},
        ("planned", "held", "cancelled"),
    ),
    Subject(
        "Benchnote",
        "a tracking system for laboratories",
        "sample",
        {"label": ("River #12", "Soil, 5 µm", "Salt + ice"), "storage": ("shelf", "fridge", "freezer")},
        ("logged", "tested", "discarded"),
    ),
    Subject(
        "Quaybook",
        "a berth planner for marinas",
        "visit",
        {"boat": ("Sjøfugl", "Wind & Water", "Second Try"), "pier": ("north", "south", "guest")},
        ("expected", "moored", "departed"),
    ),
)
