"""Django's PostgreSQL backend, made to work both directly and behind a pooler such as PgBouncer.

A pooler may lend another session for each transaction, so nothing may be kept in one.
"""

from gettext import gettext as _
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from django.core.exceptions import ImproperlyConfigured

try:
    from django.db.backends.postgresql import base
except ImproperlyConfigured:  # psycopg comes without libpq on Windows on ARM
    raise ImproperlyConfigured(
        _("DATABASE_URL needs libpq; install PostgreSQL and put its bin folder on PATH")
    ) from None

_IDLE_LIMIT = "idle_in_transaction_session_timeout = '10s'"
_has_own_session: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()
_limited: WeakSet[Any] = WeakSet()


class DatabaseWrapper(base.DatabaseWrapper):
    # A server that freezes or vanishes in mid-transaction must not keep a table or a room locked.
    # Other commands may think for as long as they like.
    limits_idle_transactions = False

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """Limit a transaction's idle time. Django turns autocommit off to begin one."""
        self.ensure_connection()
        must_limit = self.limits_idle_transactions and not autocommit
        must_limit = must_limit and self.connection not in _limited
        if must_limit and self._is_direct():  # once is enough, which saves each move a statement
            self._run(f"SET {_IDLE_LIMIT}")
            _limited.add(self.connection)
            must_limit = False
        super().set_autocommit(autocommit, *args, **kwargs)
        if must_limit:
            self._run(f"SET LOCAL {_IDLE_LIMIT}")

    def chunked_cursor(self) -> Any:
        """Use a server-side cursor only where its session will last."""
        self.ensure_connection()
        may_keep_cursor = self.in_atomic_block or self._is_direct()
        return super().chunked_cursor() if may_keep_cursor else self.cursor()

    def _is_direct(self) -> bool:
        """Say whether no pooler is between. One greets its clients with a made-up process id."""
        if self.connection not in _has_own_session:
            (process_id,) = self._run("SELECT pg_backend_pid()").fetchone()
            _has_own_session[self.connection] = process_id == self.connection.info.backend_pid
        return _has_own_session[self.connection]

    def _run(self, statement: str) -> Any:
        with self.wrap_database_errors:
            return self.connection.execute(statement)
