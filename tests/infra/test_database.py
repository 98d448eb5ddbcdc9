from django.db import connection

from accounts.models import User
from infra.database import planned_afresh

PREPARED = "SELECT count(*) FROM pg_prepared_statements WHERE statement LIKE '%%MAX(%%volatility%%'"


def read_often():
    """Says whether that made PostgreSQL keep the statement."""
    with connection.cursor() as cursor:
        for _ in range(10):
            cursor.execute(f"SELECT MAX(volatility) FROM {User._meta.db_table}")
        is_postgres = connection.vendor == "postgresql"
        return is_postgres and cursor.execute(PREPARED, []).fetchone() == (1,)


def test_no_plan_is_kept_until_the_long_read_is_over(db):
    with planned_afresh():
        assert not read_often()
    assert read_often() == (connection.vendor == "postgresql")
