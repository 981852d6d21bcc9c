from tests.habit.conftest import ada, ben, clock, cy  # noqa: F401
