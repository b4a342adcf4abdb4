"""The palette. Every color is readable on both the light and the dark theme."""

from colorsys import hls_to_rgb

# After Okabe and Ito's color-blind-safe palette, with a lighter blue for the dark theme.
_CLASSES = ("#3d9be0", "#e69f00", "#12ab80", "#d681b3", "#e8691c", "#8fd3f4", "#d9ce2e", "#a98d6b")

NEUTRAL = "#8a8f98"
ACCENT = "#7c5ce8"  # the current run, and positive transfer
NEGATIVE = "#d6455d"
TEAL = "#1591a0"
# The three terms of a sum have the same colors in formulas, figures and the player.
TERM_COLORS = (ACCENT, NEGATIVE, TEAL)


def get_class_color(index: int) -> str:
    if index < len(_CLASSES):
        return _CLASSES[index]
    # Golden-ratio steps keep consecutive hues far apart.
    red, green, blue = hls_to_rgb(index * 0.618 % 1, 0.55 + 0.08 * (index % 3), 0.6)
    return f"#{round(red * 255):02x}{round(green * 255):02x}{round(blue * 255):02x}"


def apply_opacity(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity})"
