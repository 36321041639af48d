"""The settings table, which holds only what the user has set."""

from msgspec.structs import asdict

from gpucards.domain.settings import Settings, Theme
from gpucards.store.database import Store


def load(store: Store) -> Settings:
    values = dict(store.rows("SELECT name, value FROM settings"))
    return Settings(theme=Theme(values.pop("theme", Theme.SYSTEM)), **values)


def save(store: Store, settings: Settings) -> None:
    current = asdict(load(store))
    changed = [item for item in asdict(settings).items() if item not in current.items()]
    store.execute_many("INSERT OR REPLACE INTO settings VALUES (?, ?)", changed)
