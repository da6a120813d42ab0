"""What a command needs in order to talk and write as puretree's own do."""

from puretree.core.errors import note
from puretree.core.grid import grid
from puretree.core.words import spell, spell_name
from puretree.formats.files import check_outputs, write_files
from puretree.formats.tables.grid import some
from puretree.formats.tables.names import Known

__all__ = [
    "Known",
    "check_outputs",
    "grid",
    "note",
    "some",
    "spell",
    "spell_name",
    "write_files",
]
