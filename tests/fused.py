"""Imitate scikit-learn's arithmetic on Apple's processors: `python tests/fused.py DIR`.

There the compiler fuses a multiply and an add in the impurity, so tied splits break differently.
This puts a copy of scikit-learn in DIR with its criterion compiled in the same way, for use
through PYTHONPATH. It needs Linux, gcc, Cython and an x86 processor with FMA.
"""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy
import sklearn

folder = Path(sys.argv[1]).resolve()
original = Path(sklearn.__file__).parent
shutil.copytree(original, folder / "sklearn")
for libraries in original.parent.glob("scikit_learn.libs"):
    (folder / libraries.name).symlink_to(libraries)
directives = "boundscheck=False,wraparound=False,initializedcheck=False,cdivision=True"
source = folder / "sklearn/tree/_criterion.pyx"
subprocess.run(
    [sys.executable, "-m", "cython", "-3", "-X", directives, source], cwd=folder, check=True
)
(module,) = source.parent.glob("_criterion*.so")
headers = ["-I", sysconfig.get_path("include"), "-I", numpy.get_include()]
fused = ["gcc", "-w", "-O2", "-shared", "-fPIC", "-mfma", "-ffp-contract=fast", *headers]
subprocess.run([*fused, source.with_suffix(".c"), "-o", module], check=True)
