"""Assemble, fight and score Core War warriors, with the results of pMARS.

>>> import corelab
>>> imp = corelab.assemble("mov 0, 1", hill="nano")
>>> corelab.battle([imp, corelab.assemble("dat 0", hill="nano")]).scores
[300, 0]
"""

from . import _core
from ._battle import Battle, ByRound, battle
from ._errors import AssemblyError, Diagnostic
from ._evolve import Evolved, evolve
from ._hill import Hill
from ._instruction import MODES, MODIFIERS, OPCODES, Instruction
from ._scores import bundled, scores
from ._warrior import Warrior, assemble

__version__ = _core.VERSION
__all__ = [
    "MODES",
    "MODIFIERS",
    "OPCODES",
    "AssemblyError",
    "Battle",
    "ByRound",
    "Diagnostic",
    "Evolved",
    "Hill",
    "Instruction",
    "Warrior",
    "assemble",
    "battle",
    "bundled",
    "evolve",
    "scores",
]

# Pickles and tracebacks then name `corelab.Warrior`, whichever file holds it.
for _class in (AssemblyError, Battle, ByRound, Diagnostic, Evolved, Hill, Instruction, Warrior):
    _class.__module__ = __name__
