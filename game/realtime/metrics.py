"""What this process counts for Prometheus as it goes."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("ddz_sockets", "Open sockets in this process.")
MOVE_SECONDS = Histogram(
    "ddz_move_seconds",
    "From a player's command arriving until it is stored.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5),
)
TURNED_AWAY = Counter("ddz_sockets_turned_away", "Sockets that a guard has closed.", ["reason"])
PAGES_TURNED_AWAY = Counter("ddz_pages_turned_away", "Requests that were given no turn.")
