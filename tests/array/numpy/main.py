"""`main.py GROUP SEED [small]` writes that group's cases, with NumPy's answers, as JSON."""

import json
import sys

import along_axes
import elementwise
import indexing
import numerics
import programs
from case import Cases

group, seed, *flags = sys.argv[1:]
cases = Cases(int(seed), "small" in flags)
{**elementwise.GROUPS, **along_axes.GROUPS, **indexing.GROUPS, **numerics.GROUPS, **programs.GROUPS}[group](cases)
json.dump(cases.list, sys.stdout)
