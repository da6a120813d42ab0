"""What a command needs in order to talk and write as puretree's own do."""

from puretree.core.errors import Option, note
from puretree.core.grid import grid
from puretree.core.hints import some
from puretree.core.words import spell, spell_name
from puretree.reading.names import Known
from puretree.writing.files import check_outputs, is_stream, write_files

__all__ = [
    "Known",
    "Option",
    "check_outputs",
    "grid",
    "is_stream",
    "note",
    "some",
    "spell",
    "spell_name",
    "write_files",
]
