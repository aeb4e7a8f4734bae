"""What reading and writing share of the XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

# The value of an entry's `edit` attribute which says that it is to be read just as it stands.
LITERAL = "literal"


def name_of(element: Element) -> str:
    """Returns the element's name in lower case, without its namespace."""
    return element.tag.rpartition("}")[2].lower()


def named(parent: Element, name: str) -> Iterator[Element]:
    return (element for element in parent.iter() if name_of(element) == name)


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())
