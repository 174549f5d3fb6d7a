"""How pictures reach the reader: sliders, still figures, progress. Knows nothing of trees."""

__all__ = ["OURS", "WIDGET_VIEW"]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the part of an output that is live
OURS = {"forestedu": "live"}  # the metadata of an output whose live part is not worth saving
