"""A space's saved variants, and which of them is its default."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from curator.documents.data import load_data, read_input
from curator.model.errors import InputError, NotFoundError, explain, suggest
from curator.model.variant import Variant
from curator.storage.stores import Stores

DEFAULT = Variant().name


class Variants:
    """`default` is always there: it is what the settings choose, with nothing added."""

    def __init__(self, stores: Stores, current: Callable[[], Variant]) -> None:
        self._stores, self._records, self.current = stores, stores.records, current

    def names(self) -> list[str]:
        return [DEFAULT, *sorted(self._records.names("variant"))]

    def get(self, name: str) -> Variant:
        if name == DEFAULT:
            return current if (current := self.current()).name == DEFAULT else Variant()
        if (saved := self._records.get("variant", name)) is None:
            hint = suggest(name, self.names()) or f" It has: {', '.join(self.names())}."
            raise NotFoundError(f"This space has no variant {name!r}.{hint}")
        return Variant.model_validate_json(saved)

    def save(self, variant: Variant | Mapping[str, Any] | str | Path, name: str | None = None) -> Variant:
        """Takes a YAML or JSON file too. The space goes on with what it adopted, until that is adopted again."""
        loaded = load_variant(variant, name)
        if loaded.name == DEFAULT:
            raise InputError(f"Give the variant a name of its own: {DEFAULT!r} stands for what the settings choose.")
        self._check(loaded)
        self._stores.schemas.create_space()
        self._records.put("variant", loaded.name, loaded.model_dump_json())
        return loaded

    def delete(self, name: str) -> None:
        if self.get(name).name in (DEFAULT, self.current().name):
            raise InputError(f"{name!r} is built in or in use, so it stays. To delete one in use, adopt another first.")
        self._records.delete("variant", name)

    def adopted(self) -> Variant:
        """The space's default as it was adopted. Flags and the environment outrank its extractor and model."""
        return self._records.adopted()

    def adopt(self, variant: Variant | str) -> str:
        """Makes it the space's default, and says in words what follows. Adopt "default" to go back."""
        chosen = variant if isinstance(variant, Variant) else Variant() if variant == DEFAULT else self.get(variant)
        self._check(chosen)
        if chosen.name not in self.names():  # A run keeps its variant, which may never have been saved.
            self.save(chosen)
        self._stores.schemas.create_space()
        if chosen.name == DEFAULT and isinstance(variant, str):
            self._records.delete("adopted", "variant")
        else:
            self._records.put("adopted", "variant", chosen.model_dump_json())
        said = (
            f"From now on this space reads with {chosen.name}. The graph stays as it is until documents are read again."
        )
        current = self.current()
        if chosen.extractor not in (None, current.extractor) or chosen.model not in (None, current.model):
            said += " But CURATOR_MODEL, CURATOR_EXTRACTOR or a flag outranks its extractor or model: unset that first."
        return said

    def _check(self, variant: Variant) -> None:
        if variant.trained and variant.trained not in self._records.names("training"):
            raise NotFoundError(f"This space has no training {variant.trained!r}. Run `curator train` to make one.")


def load_variant(source: Variant | Mapping[str, Any] | str | Path, name: str | None = None) -> Variant:
    """A file that gives no name lends its own."""
    data: object = source.model_dump() if isinstance(source, Variant) else source
    origin, named = "The variant", {}
    if isinstance(source, str | Path):
        origin, named = Path(source).name, {"name": Path(source).stem}
        data = load_data(read_input(source, InputError), origin, InputError)
    if not isinstance(data, Mapping):
        raise InputError(f"{origin} must be a mapping, with any of: {', '.join(Variant.model_fields)}.")
    try:
        variant = Variant.model_validate({**named, **data, **({"name": name} if name else {})})
    except ValidationError as error:
        raise InputError(f"{origin} is not valid: {explain(error)}.") from None
    return variant.replace(name=variant.name.strip())
