"""What a person does with the player, for the browser tests."""

import numpy as np
from playwright.sync_api import expect


def open_replay(page, address):
    page.emulate_media(reduced_motion="reduce")
    page.goto(address)
    expect_step(page, 1)
    return int(page.locator(".replay").get_attribute("data-steps"))


def expect_step(page, step):
    expect(page.locator(".replay")).to_have_attribute("data-step", str(step))


def shown(page):
    return page.locator(".replay-map").first.evaluate("map => map.shown")


def on_screen(page, position):
    """Where a position lies according to Plotly's own grid lines, which the player's layers have no say in."""
    pixels = []
    for value, axis, side in zip(position, "xy", ("left", "top"), strict=True):
        lines = page.locator(f".replay-map .{axis}grid").evaluate_all(
            f"lines => lines.map(line => [line.__data__.x, line.getBoundingClientRect().{side}])"
        )
        pixels.append(float(np.polyval(np.polyfit(*np.transpose(lines), 1), value)))
    return pixels


def middle(locator):
    box = locator.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
