"""How pictures reach the reader: sliders, still figures, progress. Knows nothing of trees."""

__all__ = ["WIDGET_VIEW"]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the part of an output that is live
