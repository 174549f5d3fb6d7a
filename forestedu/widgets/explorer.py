"""An explorer: a pure function from slider values to a picture and a caption."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from numbers import Integral, Real
from typing import Any

from . import WIDGET_VIEW
from .live import answer, live_view
from .picture import bundle, styled_figure, to_png, with_footer
from .pyplot import only_figure

MOST_VALUES = 1000  # a slider has fewer pixels than this


@dataclass(frozen=True)
class Frame:
    """What an explorer shows at one setting."""

    png: bytes = field(repr=False)
    caption: str


class Explorer:
    """Sliders over a drawing function. Each display of it makes new widgets.

    `values` holds each slider's values, `labels` their text, and `start` the first setting.
    A position is a setting given as one index for each slider.
    """

    def __init__(self, draw: Callable[..., object], values: dict[str, Iterable[Any]]) -> None:
        self.draw = draw
        self.values = {name: _ladder(name, ladder) for name, ladder in values.items()}
        self.labels = {
            name.replace("_", " "): _labels(steps) for name, steps in self.values.items()
        }
        signature = inspect.signature(draw)
        try:
            signature.bind(None, **self.values)
        except TypeError as error:
            wanted = ", ".join(["fig", *self.values])
            raise TypeError(f"the drawing function must take ({wanted}): {error}") from None
        self.start = {name: ladder[0] for name, ladder in self.values.items()}
        for name, parameter in signature.parameters.items():
            if name in self.values and parameter.default is not parameter.empty:
                self.start[name] = parameter.default
        self.start = self.setting_at(self.position_of())

    def frame(self, /, **setting: Any) -> Frame:
        """The picture and caption at a setting. A slider not named stays at its start."""
        return Frame(*self._draw_at(self.position_of(**setting)))

    def position_of(self, /, **setting: Any) -> list[int]:
        """Where each slider stands at a setting."""
        position = []
        for name, value in (self.start | setting).items():
            if name not in self.values:
                raise TypeError(f"no slider is called {name!r}; there are {', '.join(self.values)}")
            position.append(_place(name, value, self.values[name]))
        return position

    def setting_at(self, position: Sequence[int]) -> dict[str, Any]:
        """The sliders' values at a position."""
        ladders = zip(self.values.items(), position, strict=True)
        return {name: ladder[index] for (name, ladder), index in ladders}

    def _draw_at(self, position: Sequence[int]) -> tuple[bytes, str]:
        with styled_figure() as fig, only_figure(fig) as drawn:
            caption = self.draw(fig, **self.setting_at(position))
            return to_png(drawn()), "" if caption is None else str(caption)

    def __repr__(self) -> str:
        return f"<explorer with sliders for {', '.join(self.values)}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        position = self.position_of()
        first, png = answer(self._draw_at, position)
        ladders = zip(self.labels.items(), position, strict=True)
        setting = ", ".join(f"{name} = {labels[index]}" for (name, labels), index in ladders)
        text = first.get("caption", first.get("error"))
        data: dict[str, Any] = {"text/plain": f"{setting}\n{text}"}
        metadata: dict[str, Any] = {}
        if png:
            still = with_footer(png, f"{setting}   (Run this cell for sliders)", str(text))
            data, metadata = bundle(still, data["text/plain"])
        data[WIDGET_VIEW], for_the_view = live_view(self.labels, self._draw_at, first, png)
        return data, metadata | for_the_view


def explorer(
    *unnamed: object, **values: Iterable[Any]
) -> Callable[[Callable[..., object]], Explorer]:
    """Turn a drawing function into sliders, one for each keyword.

        @fe.explorer(depth=range(1, 11))
        def accuracy(fig, depth=3):    # the default is the starting value
            ...                        # draw on the matplotlib Figure
            return "a caption"

    The browser keeps every frame, so the function must depend on its arguments alone.
    """
    if unnamed or not values:
        raise TypeError("name each slider and its values, as in @fe.explorer(depth=range(1, 11))")
    return lambda draw: Explorer(draw, values)


def _ladder(name: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list or range of slider values, got {values!r}")
    ladder = list(islice(values, MOST_VALUES + 1))
    if not 1 <= len(ladder) <= MOST_VALUES:
        found = "more" if ladder else "none"
        raise ValueError(f"the slider {name} needs 1 to {MOST_VALUES} values, got {found}")
    return ladder


def _place(name: str, value: Any, ladder: list[Any]) -> int:
    for index, step in enumerate(ladder):
        if step is value:
            return index
    labels = _labels(ladder)
    for text in (str(value), _label(value)):  # 0.3 finds the 0.30000000000000004 of np.linspace
        if text in labels:
            return labels.index(text)
    raise ValueError(f"{name} = {value!r} is not on its slider, which has {', '.join(labels)}")


def _labels(ladder: list[Any]) -> list[str]:
    """Short labels, unless they would confuse two values, such as max_features of 1 and 1.0."""
    short = [_label(value) for value in ladder]
    return short if len(set(short)) == len(short) else [str(value) for value in ladder]


def _label(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, Integral):
        return f"{float(value):.6g}"
    return getattr(value, "__name__", None) or str(value)
