from tests.workings.sheets.conftest import course

__all__ = ["course"]
