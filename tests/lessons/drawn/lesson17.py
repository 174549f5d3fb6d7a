from scipy.spatial import ConvexHull

from forestedu.plots import looks

from . import figure


@figure(17, "Sixteen sets")
def corners(names, panel):
    points = panel.curve(looks.MEASURED).T
    outline = {tuple(point) for line in panel.curves(looks.FORMULA) for point in line.T}
    assert len(points) == 16
    assert outline == {tuple(point) for point in points[ConvexHull(points).vertices]}
