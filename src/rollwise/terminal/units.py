"""Times, dates and sizes as people say them."""

from datetime import datetime

from rollwise.text.messages import figure, msg, plural


def duration(seconds: float) -> str:
    """A time as people say it.

    >>> duration(0.0123), duration(41.6), duration(700)
    ('12 ms', '42 seconds', '12 minutes')
    """
    if seconds < 1:
        return msg("{time} ms", time=figure(seconds * 1000, ".0f" if seconds >= 0.01 else ".1f"))
    if seconds < 10:
        return msg("{time:.1f} seconds", time=seconds)
    if seconds < 100:
        return whole_seconds(round(seconds))
    return plural("{count} minute", "{count} minutes", round(seconds / 60))


def whole_seconds(count: int) -> str:
    return plural("{count} second", "{count} seconds", count)


def size(count: int) -> str:
    """Bytes as people say them.

    >>> size(900), size(41_600), size(3_140_000_000)
    ('1 kB', '42 kB', '3.1 GB')
    """
    if count >= 10**9:
        return msg("{size:.1f} GB", size=count / 10**9)
    if count >= 10**6:
        return msg("{size:.1f} MB", size=count / 10**6)
    return msg("{size} kB", size=-(-count // 1000))


def day_and_time(when: datetime) -> str:
    return msg("{when:%Y-%m-%d %H:%M}", when=when)


def day(when: datetime) -> str:
    return msg("{when:%Y-%m-%d}", when=when)
