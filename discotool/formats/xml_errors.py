"""Says why an XML file cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException

from discotool.corpus.errors import DiscotoolError


@contextmanager
def parsing_xml(path: Path, format_name: str) -> Iterator[None]:
    try:
        yield
    except DefusedXmlException as error:
        raise DiscotoolError(
            f"{path} declares XML entities, which discotool does not read. Save the file without them."
        ) from error
    except (ParseError, ValueError) as error:
        raise DiscotoolError(f"{path} cannot be read as {format_name} XML: {error}.") from error
