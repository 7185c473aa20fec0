"""Dates and times of day in the reader's notation."""

from datetime import datetime
from functools import lru_cache

FORMS = ("date", "time", "weekday")


@lru_cache(maxsize=1024)
def moment(text: str, form: str, language: str = "en") -> str:
    """One of the `FORMS` of an ISO date and time.

    >>> [moment("1888-08-31T22:30", form, "de") for form in FORMS]
    ['31.08.1888', '22:30', 'Freitag']
    """
    from babel.dates import format_date, format_time

    at = datetime.fromisoformat(text)
    if form == "time":
        return format_time(at.time(), "short", locale=language)
    return format_date(at.date(), "EEEE" if form == "weekday" else "medium", locale=language)
