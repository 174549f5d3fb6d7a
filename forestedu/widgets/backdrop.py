"""Draw a figure over a saved copy of its ticks and axis labels, which are half of the work."""

from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

FIXED = "fixed axes"  # the gid that `plots.panels` gives to a figure with fixed margins
MOST_SAVED = 6
_saved: dict[Any, Any] = {}


def draw(canvas: FigureCanvasAgg) -> None:
    """Draw the canvas's figure. The pixels are the same whether or not a copy was at hand."""
    fig = canvas.figure
    if fig.get_gid() != FIXED:
        canvas.draw()
        return
    for ax in fig.axes:
        ax.apply_aspect()
    sides = [a for ax in fig.axes if ax.axison for a in (ax.xaxis, ax.yaxis) if a.get_visible()]
    key = (fig.bbox.bounds, fig.get_facecolor(), *map(_described, sides))
    renderer = canvas.get_renderer()
    if key in _saved:
        canvas.restore_region(_saved[key])
    else:
        for artist in (fig.patch, *sides):
            artist.draw(renderer)
        if len(_saved) >= MOST_SAVED:
            del _saved[next(iter(_saved))]
        _saved[key] = canvas.copy_from_bbox(fig.bbox)
    for artist in (fig.patch, *sides):
        artist.set_visible(False)
    fig.draw(renderer)
    for artist in (fig.patch, *sides):
        artist.set_visible(True)


def _described(axis: Any) -> Any:
    """All that decides how one axis looks."""
    places = axis.get_majorticklocs()
    labels = axis.get_major_formatter().format_ticks(places)
    frame = axis.axes.bbox.bounds, axis.get_scale(), axis.get_label_position()
    ticks = *axis.get_view_interval(), *places, *axis.get_minorticklocs(), *labels
    texts = axis.label, *(tick.label1 for tick in axis.majorTicks)
    return frame, ticks, repr(axis.get_tick_params()), axis.label.get_text(), *map(_look, texts)


def _look(text: Text) -> Any:
    font = hash(text.get_fontproperties())
    return font, repr(text.get_color()), text.get_rotation(), text.get_visible()
