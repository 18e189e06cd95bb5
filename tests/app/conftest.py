from tests.app.fixtures import command, data_folder, theme, user  # noqa: F401
