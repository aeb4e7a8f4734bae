"""Who made a suggestion, in words."""

from discotool.corpus.relations.origins import IMPORT
from discotool.project.models.encoders import STARTER


def suggested_by(origin: str) -> str:
    """`origin` is a model's version, such as "tr v2", or an import."""
    if origin == IMPORT:
        return "imported as a suggestion"
    return f"suggested by {'the starter model' if origin.startswith(STARTER) else origin}"
