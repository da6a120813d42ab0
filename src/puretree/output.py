"""What a command needs in order to print and write as puretree's own do."""

from puretree.core.grid import grid
from puretree.core.words import spell, spell_name
from puretree.formats.files import check_outputs, write_files

__all__ = ["check_outputs", "grid", "spell", "spell_name", "write_files"]
