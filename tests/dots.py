"""Each dot on the map is a line of no length, which a browser might leave unpainted."""

from io import BytesIO

import numpy as np
from PIL import Image

DOTS = ".leaflet-dots-pane"


def pixels_of_dots(run_script, take_screenshot):
    """How much the dots add to a map that is otherwise hidden, and so cannot change."""

    def screen_with(selector, visibility):
        run_script(f"document.querySelector('{selector}').style.visibility = '{visibility}'")
        return np.asarray(Image.open(BytesIO(take_screenshot())).convert("L"))

    bare = screen_with(".leaflet-map-pane", "hidden")
    return np.count_nonzero(bare != screen_with(DOTS, "visible"))
