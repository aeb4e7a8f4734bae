"""The number of this release. The wheel and the installers take theirs from here."""

VERSION = "0.3.0"
