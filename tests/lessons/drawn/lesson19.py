import numpy as np
from pictures import assert_close

from . import figure


@figure(19, "highest proximity")
def neighbours(names, panel):
    reader, pixels = names["reader"], names["pixels"][:1000]
    pictures = np.array([image.get_array() for image in panel.ax.images]).reshape(3, 6, 64)
    for k, (new, *near) in enumerate(pictures):
        shared = np.mean(reader.apply(near) == reader.apply([new]), axis=1)
        assert_close(
            shared, np.sort(np.mean(reader.apply(pixels) == reader.apply([new]), axis=1))[:-6:-1]
        )
        assert [text[-4:] for text in panel.texts[5 * k : 5 * k + 5]] == [
            f"{s:.2f}" for s in shared
        ]
