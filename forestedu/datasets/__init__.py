"""The course's data. All of it is generated, or comes with an installed package."""

from .real import cars, gapminder, glass, rain, titanic
from .running import column_roles, fresh_rows, running_example, true_probability
from .simulated import (
    diagonal,
    flip_labels,
    many_levels,
    noisy_moons,
    patients,
    rotate,
    strobl_null,
    sum_of_normals,
    waveform,
    widening_wave,
    xor,
)

__all__ = [
    "cars",
    "column_roles",
    "diagonal",
    "flip_labels",
    "fresh_rows",
    "gapminder",
    "glass",
    "many_levels",
    "noisy_moons",
    "patients",
    "rain",
    "rotate",
    "running_example",
    "strobl_null",
    "sum_of_normals",
    "titanic",
    "true_probability",
    "waveform",
    "widening_wave",
    "xor",
]
